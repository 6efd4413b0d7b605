import type { Bytes } from '../../sim/bytes.ts';
import { DOUBLE, parseBinaryFloat } from './binary-float.ts';
import { type Decimal, digitsOf } from './double-digits.ts';

const DECIMAL = /^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const INFINITE = /^[+-]?inf(?:inity)?$/i;
const HEXADECIMAL_START = /^[+-]?0x/i;
const NOT_ZERO = /^[^e]*[1-9]/i;
/** Up to here Redis prints a whole number as the integer it is. */
const LARGEST_PLAIN_INTEGER = 2 ** 62;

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
  if (Number.isSafeInteger(value)) return Object.is(value, -0) ? '-0' : String(value);
  if (Number.isNaN(value)) return 'nan';
  if (!Number.isFinite(value)) return value > 0 ? 'inf' : '-inf';
  if (Number.isInteger(value) && Math.abs(value) <= LARGEST_PLAIN_INTEGER) return String(BigInt(value));
  return (value < 0 ? '-' : '') + layOut(digitsOf(Math.abs(value)));
}

function layOut({ digits, power }: Decimal): Bytes {
  const wholeDigits = digits.length + power;
  const exponent = wholeDigits - 1;
  if (power >= 0 && power <= 7) return digits + '0'.repeat(power);
  if (power < 0 && (power > -7 || Math.abs(exponent) < 4)) {
    if (wholeDigits <= 0) return `0.${'0'.repeat(-wholeDigits)}${digits}`;
    return `${digits.slice(0, wholeDigits)}.${digits.slice(wholeDigits)}`;
  }
  const fraction = digits.length > 1 ? `.${digits.slice(1)}` : '';
  return `${digits[0]}${fraction}e${exponent < 0 ? '-' : '+'}${Math.abs(exponent)}`;
}
