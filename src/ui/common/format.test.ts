import { expect, test } from 'vitest';
import {
  countOf,
  formatBytes,
  formatCount,
  formatDuration,
  formatFineShare,
  formatRate,
  formatShare,
  formatSpeed,
} from './format.ts';

const plain = (text) => text.replaceAll('\u00a0', ' ');

test.each([
  [0, '0 keys'],
  [1, '1 key'],
  [1.2, '1 key'],
  [2, '2 keys'],
  [1001, '1,001 keys'],
])('%d is told as %s', (count, told) => expect(countOf(count, 'key')).toBe(told));

test('a verb agrees with its count', () => {
  expect([1, 3].map((count) => countOf(count, 'slot has', 'slots have'))).toEqual([
    '1 slot has',
    '3 slots have',
  ]);
});

test('rounding never turns some into none, or most into all', () => {
  expect([0, 0.004, 0.5, 0.996, 1].map(formatShare)).toEqual(['0%', '<1%', '50%', '>99%', '100%']);
  expect([0, 0.0004, 0.9996, 1].map(formatFineShare)).toEqual(['0.0%', '<0.1%', '>99.9%', '100%']);
  expect([0, 0.2, 9999.7].map(formatRate)).toEqual(['0/s', '<1/s', '10k/s']);
  expect(plain(formatDuration(0.002))).toBe('<0.01 ms');
  expect(formatCount(-0.2)).toBe('0');
});

test('a figure moves to the next unit when it rounds up to it', () => {
  expect([1023, 10_235, 2 ** 20 - 1, 2 ** 40].map(formatBytes).map(plain)).toEqual([
    '1023 B',
    '10 kB',
    '1.0 MB',
    '1.0 TB',
  ]);
  expect([59_960, 3_599_900, 400 * 86_400_000].map(formatDuration).map(plain)).toEqual([
    '1 min 0 s',
    '1 h 0 min',
    '400 d 0 h',
  ]);
});

test.each([formatDuration, formatRate, formatShare, formatFineShare, formatBytes])(
  'a figure that cannot be worked out is a dash',
  (format) => expect([NaN, Infinity].map(format)).toEqual(['–', '–']),
);

test('slow motion is told in words and round figures', () => {
  expect([1 / 63_096, 1 / 3981, 0.4, 1, 2.51, 631].map((speed) => formatSpeed(speed))).toEqual([
    '60,000× slower',
    '4,000× slower',
    '2.5× slower',
    '1×',
    '2.5×',
    '630×',
  ]);
  expect(formatSpeed(0.001, 'zh')).toBe('慢 1,000 倍');
});
