import { expect, test } from 'vitest';
import { Random } from '../../sim/random.ts';
import { digitsOf } from './double-digits.ts';
import { formatDouble, formatFixed, formatShortest, formatSignificant, parseDouble } from './doubles.ts';
import { exactSum, parseLongDouble, sumOfLongDoubles } from './long-doubles.ts';

const longSum = (a, b) => sumOfLongDoubles(parseLongDouble(a), parseLongDouble(b));

test('reads what strtod reads', () => {
  const texts = [
    '1',
    '-.5',
    '5.',
    '+1e3',
    '007',
    '-0',
    '0x1.8p1',
    '-0X.8',
    'INFINITY',
    '-inf',
    '5e-324',
    '0e999999',
  ];
  expect(texts.map(parseDouble)).toEqual([1, -0.5, 5, 1000, 7, -0, 3, -0.5, Infinity, -Infinity, 5e-324, 0]);
});

test('refuses spaces, leftovers, NaN and what is out of range', () => {
  const texts = [
    '',
    ' 1',
    '1 ',
    '1e',
    '.',
    '0x',
    '0b1',
    '1\0',
    'nan',
    '1e400',
    '1e-400',
    '0x1p1024',
    '0x1p-1076',
  ];
  expect(texts.filter((text) => parseDouble(text) !== undefined)).toEqual([]);
});

test.each([
  [-0, '-0'],
  [1.5, '1.5'],
  [1e17, '100000000000000000'],
  [2 ** 62, '4611686018427387904'],
  [1e21, '1e+21'],
  [0.000001, '0.000001'],
  [1e-7, '1e-7'],
  [-Infinity, '-inf'],
  // Where Redis's digits are not the shortest.
  [16.31311, '16.313110000000002'],
  [0.35477575263385, '0.35477575263384997'],
])('prints %d as %s', (value, text) => {
  expect(formatDouble(value)).toBe(text);
});

test('every double reads back from its digits', () => {
  const random = new Random('doubles');
  const bits = Uint32Array.from({ length: 10_000 }, () => random.uint32());
  const values = [...new Float64Array(bits.buffer)].filter(Number.isFinite);
  expect(values.filter((value) => parseDouble(formatDouble(value)) !== value)).toEqual([]);
});

test('a number with few decimals has the digits that the long way finds, and no exponent', () => {
  const random = new Random('prices');
  const values = Array.from({ length: 20_000 }, () => {
    const digits = 1 + random.below(10 ** (1 + random.below(9)));
    return digits / 10 ** random.below(7);
  });
  const significant = (text) => text.replace('.', '').replace(/^0+|0+$/g, '');
  const differs = (value) => significant(formatDouble(value)) !== significant(digitsOf(value).digits);
  expect(values.filter(differs)).toEqual([]);
  expect([0.000001, -19.99, 0.0000001].map(formatDouble)).toEqual(['0.000001', '-19.99', '1e-7']);
});

test('the digest and ZSCAN have notations of their own', () => {
  expect(formatShortest(1e17)).toBe('1e+17');
  const printed = [21.22, 1e-5, 1e17, 1234567890123456.25, -3].map((value) => formatSignificant(value, 17));
  expect(printed).toEqual([
    '21.219999999999999',
    '1.0000000000000001e-05',
    '1e+17',
    '1234567890123456.2',
    '-3',
  ]);
});

test.each([
  ['0.1', '0.2', '0.3'],
  ['1000.1', '0', '1000.09999999999999998'],
  ['9223372036854775807', '1', '9223372036854775808'],
  ['-1e-30', '0', '0'],
  ['1e4932', '1e4932', undefined],
  ['inf', '1', undefined],
])('in 80 bits %s + %s is %s', (a, b, sum) => {
  expect(longSum(a, b)).toBe(sum);
});

test('the quick sum answers only as the 80-bit one does', () => {
  const random = new Random('sums');
  const number = () => ((random.fraction() - 0.5) * random.pick([2, 64, 100, 1e7])).toFixed(random.below(7));
  const pairs = Array.from({ length: 5000 }, () => [number(), number()]).filter(([a, b]) => exactSum(a, b));
  expect(pairs.length).toBeGreaterThan(1000);
  expect(pairs.filter(([a, b]) => exactSum(a, b) !== longSum(a, b))).toEqual([]);
});

test('fixed decimals take a tie to the even digit', () => {
  const printed = [-0.0078125, 0.0234375, -0, 1e21].map((value) => formatFixed(value, 6));
  expect(printed).toEqual(['-0.007812', '0.023438', '-0.000000', '1000000000000000000000.000000']);
});
