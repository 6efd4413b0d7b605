import type { Bytes } from '../../sim/bytes.ts';
import { DOUBLE, parseBinaryFloat } from './binary-float.ts';
import { type Decimal, digitsOf, hasFewDecimals } from './double-digits.ts';

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const INFINITE = /^[+-]?inf(?:inity)?$/i;
const HEXADECIMAL_START = /^[+-]?0x/i;
const NOT_ZERO = /^[^e]*[1-9]/i;
/** Up to here Redis prints a whole number as the integer it is. */
const LARGEST_PLAIN_INTEGER = 2 ** 62;
const MOST_DIGITS = 100;

export function isInfinity(text: Bytes): boolean {
  return INFINITE.test(text);
}

/** As Redis uses `strtod`: undefined for NaN, spaces, leftovers, overflow and underflow to zero. */
export function parseDouble(text: Bytes): number | undefined {
  if (DECIMAL.test(text)) {
    const value = Number(text);
    return Number.isFinite(value) && (value !== 0 || !NOT_ZERO.test(text)) ? value : undefined;
  }
  const sign = text.startsWith('-') ? -1 : 1;
  if (isInfinity(text)) return sign * Infinity;
  const value = HEXADECIMAL_START.test(text) ? parseBinaryFloat(text, DOUBLE) : undefined;
  return value && sign * Math.abs(Number(value.mantissa)) * 2 ** value.exponent;
}

/** As in a double reply. */
export function formatDouble(value: number): Bytes {
  if (!Number.isInteger(value) || Math.abs(value) > LARGEST_PLAIN_INTEGER || value === 0)
    return formatShortest(value);
  return String(Number.isSafeInteger(value) ? value : BigInt(value));
}

/** The same with no exception for whole numbers, so that a billion is `1e+9`. */
export function formatShortest(value: number): Bytes {
  if (value === 0) return Object.is(value, -0) ? '-0' : '0';
  if (!Number.isFinite(value)) return Number.isNaN(value) ? 'nan' : value > 0 ? 'inf' : '-inf';
  if (!Number.isInteger(value) && hasFewDecimals(Math.abs(value))) return String(value);
  return (value < 0 ? '-' : '') + layOut(digitsOf(Math.abs(value)));
}

/** As C's `%.{precision}g`. */
export function formatSignificant(value: number, precision: number): Bytes {
  if (value === 0 || !Number.isFinite(value)) return formatShortest(value);
  if (precision > 15 && Number.isSafeInteger(value)) return String(value);
  const [mantissa, power] = toExponentialEven(Math.abs(value), precision).split('e');
  return (value < 0 ? '-' : '') + layOutSignificant(mantissa.replace('.', ''), Number(power), precision);
}

/** Digits that are rounded already, as `%g` writes them. `exponent` is the first digit's. */
export function layOutSignificant(rounded: string, exponent: number, precision: number): Bytes {
  const digits = rounded.replace(/0+$/, '');
  return exponent >= -4 && exponent < precision ? plain(digits, exponent) : scientific(digits, exponent, 2);
}

/** As C's `%.{decimals}f`, which never turns to an exponent and takes a tie to the even digit. */
export function formatFixed(value: number, decimals: number): Bytes {
  if (!Number.isFinite(value)) return formatShortest(value);
  if (Math.abs(value) >= 1e21) return `${BigInt(value)}.${'0'.repeat(decimals)}`;
  const tie = Math.abs(value * 2 ** (decimals + 1)) % 2 === 1 ? value.toFixed(decimals + 1) : '';
  return /[02468]5$/.test(tie)
    ? tie.slice(0, -1)
    : (Object.is(value, -0) ? '-' : '') + value.toFixed(decimals);
}

/** JavaScript rounds an exact tie up, and C to the even digit. */
function toExponentialEven(value: number, precision: number): string {
  const longer = value.toExponential(precision);
  const isTieAboveEven =
    /[02468]\.?5e/.test(longer) && value.toExponential(MOST_DIGITS).replace(/0+e/, 'e') === longer;
  return isTieAboveEven ? longer.replace('5e', 'e') : value.toExponential(precision - 1);
}

function layOut({ digits, power }: Decimal): Bytes {
  const exponent = digits.length + power - 1;
  const isPlain = power >= 0 ? power <= 7 : power > -7 || Math.abs(exponent) < 4;
  return isPlain ? plain(digits, exponent) : scientific(digits, exponent, 1);
}

/** `exponent` is the first digit's. */
function plain(digits: string, exponent: number): Bytes {
  if (exponent < 0) return `0.${'0'.repeat(-exponent - 1)}${digits}`;
  if (digits.length <= exponent + 1) return digits.padEnd(exponent + 1, '0');
  return `${digits.slice(0, exponent + 1)}.${digits.slice(exponent + 1)}`;
}

function scientific(digits: string, exponent: number, exponentWidth: number): Bytes {
  return `${plain(digits, 0)}e${exponent < 0 ? '-' : '+'}${String(Math.abs(exponent)).padStart(exponentWidth, '0')}`;
}
