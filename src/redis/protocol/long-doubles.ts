import type { Bytes } from '../../sim/bytes.ts';
import {
  type BinaryFloat,
  parseBinaryFloat,
  rounded,
  shiftedAndRounded,
  X87_LONG_DOUBLE,
} from './binary-float.ts';
import { formatSignificant, isInfinity, layOutSignificant } from './doubles.ts';

/** The 80-bit floats of x86, which INCRBYFLOAT counts in: 0.1 and 0.2 make 0.3 there. */
export type LongDouble = BinaryFloat | 'infinite';

const LONGEST_TEXT = 5 * 1024 - 1;
const PRINTED_DECIMALS = 17;
const PRINTED_SCALE = 10n ** BigInt(PRINTED_DECIMALS);

const SHORT_DECIMAL = /^-?\d{1,8}(?:\.\d{1,6})?$/;
const MILLION = 1e6;
/** A 64th, in millionths: the finest binary fraction that six decimals can spell. */
const SIXTY_FOURTH = 15_625;
/** Below 32, the three roundings of a sum together stay under half of the last decimal printed. */
const SMALL = 32 * MILLION;

export function parseLongDouble(text: Bytes): LongDouble | undefined {
  if (isInfinity(text)) return 'infinite';
  return text.length > LONGEST_TEXT ? undefined : parseBinaryFloat(text, X87_LONG_DOUBLE);
}

export function isLongDouble(text: Bytes): boolean {
  return SHORT_DECIMAL.test(text) || parseLongDouble(text) !== undefined;
}

function exactlyAdded(a: BinaryFloat, b: BinaryFloat): BinaryFloat {
  const exponent = Math.min(a.exponent, b.exponent);
  const mantissa =
    (a.mantissa << BigInt(a.exponent - exponent)) + (b.mantissa << BigInt(b.exponent - exponent));
  return { mantissa, exponent };
}

export function negated({ mantissa, exponent }: BinaryFloat): BinaryFloat {
  return { mantissa: -mantissa, exponent };
}

export function isLess(a: BinaryFloat, b: BinaryFloat): boolean {
  return exactlyAdded(a, negated(b)).mantissa < 0n;
}

/** As C's `%.17Lg`. */
export function formatLongDouble(value: BinaryFloat | number): Bytes {
  if (typeof value === 'number') return formatSignificant(value, PRINTED_DECIMALS);
  const { mantissa, exponent } = value;
  if (mantissa === 0n) return '0';
  const magnitude = mantissa < 0n ? -mantissa : mantissa;
  // Halving is multiplying by five and moving the point, so these digits are exact.
  const all = String(exponent >= 0 ? magnitude << BigInt(exponent) : magnitude * 5n ** BigInt(-exponent));
  const [kept, rest] = [all.slice(0, PRINTED_DECIMALS), all.slice(PRINTED_DECIMALS).replace(/0+$/, '')];
  const roundsUp = rest > '5' || (rest === '5' && /[13579]$/.test(kept));
  const digits = String(BigInt(kept) + BigInt(roundsUp));
  const firstExponent = all.length - 1 + Math.min(0, exponent) + digits.length - kept.length;
  return (mantissa < 0n ? '-' : '') + layOutSignificant(digits, firstExponent, PRINTED_DECIMALS);
}

/** The sum as Redis prints it. Undefined when it is not finite. */
export function sumOfLongDoubles(a: LongDouble, b: LongDouble): Bytes | undefined {
  if (a === 'infinite' || b === 'infinite') return undefined;
  const sum = addLongDoubles(a, b);
  return sum && formatAsCounter(sum);
}

/** Undefined on overflow. */
export function addLongDoubles(a: BinaryFloat, b: BinaryFloat): BinaryFloat | undefined {
  return rounded(exactlyAdded(a, b), X87_LONG_DOUBLE);
}

/** To 17 decimals, less the zeros at the end, and never with an exponent. */
export function formatAsCounter({ mantissa, exponent }: BinaryFloat): Bytes {
  const isNegative = mantissa < 0n;
  const scaled = shiftedAndRounded((isNegative ? -mantissa : mantissa) * PRINTED_SCALE, -exponent);
  return withPoint(isNegative && scaled > 0n, String(scaled), PRINTED_DECIMALS);
}

/** The same sum, cheaply, for the everyday numbers where no rounding can show. Otherwise undefined. */
export function exactSum(a: Bytes, b: Bytes): Bytes | undefined {
  if (!SHORT_DECIMAL.test(a) || !SHORT_DECIMAL.test(b)) return undefined;
  const first = Math.round(Number(a) * MILLION);
  const second = Math.round(Number(b) * MILLION);
  const sum = first + second;
  const areBinary = first % SIXTY_FOURTH === 0 && second % SIXTY_FOURTH === 0;
  if (!areBinary && Math.max(Math.abs(first), Math.abs(second), Math.abs(sum)) >= SMALL) return undefined;
  return sum % MILLION === 0 ? String(sum / MILLION) : withPoint(sum < 0, String(Math.abs(sum)), 6);
}

function withPoint(isNegative: boolean, digits: string, decimals: number): Bytes {
  const padded = digits.padStart(decimals + 1, '0');
  const fraction = padded.slice(-decimals).replace(/0+$/, '');
  return [isNegative ? '-' : '', padded.slice(0, -decimals), fraction && '.', fraction].join('');
}
