import type { Bytes } from '../../sim/bytes.ts';

/** `mantissa * 2 ** exponent`, exactly. */
export interface BinaryFloat {
  readonly mantissa: bigint;
  readonly exponent: number;
}

/** An IEEE 754 format: its precision, the exponent of its smallest step, and the one where it overflows. */
export interface FloatFormat {
  readonly bits: number;
  readonly lowestExponent: number;
  readonly overflowExponent: number;
}

export const DOUBLE: FloatFormat = { bits: 53, lowestExponent: -1074, overflowExponent: 1024 };
export const X87_LONG_DOUBLE: FloatFormat = { bits: 64, lowestExponent: -16445, overflowExponent: 16384 };
export const ZERO: BinaryFloat = { mantissa: 0n, exponent: 0 };

const DECIMAL = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i;
const HEXADECIMAL = /^([+-]?)0x(?=\.?[\da-f])([\da-f]*)(?:\.([\da-f]*))?(?:p([+-]?\d+))?$/i;

function bitLength(magnitude: bigint): number {
  const hex = magnitude.toString(16);
  return hex.length * 4 + 28 - Math.clz32(parseInt(hex[0], 16));
}

/** Drops the low bits, to the nearest and on a tie to the even neighbour. */
export function shiftedAndRounded(magnitude: bigint, droppedBits: number): bigint {
  const shift = BigInt(droppedBits);
  if (droppedBits <= 0) return magnitude << -shift;
  return (magnitude + (1n << (shift - 1n)) - 1n + ((magnitude >> shift) & 1n)) >> shift;
}

/** The nearest value that the format has. Undefined on overflow. */
export function rounded({ mantissa, exponent }: BinaryFloat, format: FloatFormat): BinaryFloat | undefined {
  const magnitude = mantissa < 0n ? -mantissa : mantissa;
  if (magnitude === 0n) return ZERO;
  const dropped = Math.max(bitLength(magnitude) - format.bits, format.lowestExponent - exponent);
  const kept = shiftedAndRounded(magnitude, dropped);
  const reach = exponent + dropped + format.bits;
  if (reach >= format.overflowExponent && exponent + dropped + bitLength(kept) > format.overflowExponent)
    return undefined;
  return { mantissa: mantissa < 0n ? -kept : kept, exponent: exponent + dropped };
}

/** `digits * 10 ** power`, precise enough that rounding it to that many bits is exact. */
export function fromDecimal(digits: bigint, power: number, bits: number): BinaryFloat {
  const fives = 5n ** BigInt(Math.abs(power));
  if (power >= 0) return { mantissa: digits * fives, exponent: power };
  const extraBits = bits + 2 - power * 3;
  const scaled = digits << BigInt(extraBits);
  // One more bit stands for any remainder, so that a near tie is not taken for a tie.
  const mantissa = ((scaled / fives) << 1n) | (scaled % fives === 0n ? 0n : 1n);
  return { mantissa, exponent: power - extraBits - 1 };
}

/** A finite number as `strtod` reads it. Undefined too if it overflows, or underflows to zero. */
export function parseBinaryFloat(text: Bytes, format: FloatFormat): BinaryFloat | undefined {
  const decimal = DECIMAL.exec(text);
  const match = decimal ?? HEXADECIMAL.exec(text);
  if (!match) return undefined;
  const [, sign, whole, fraction = '', power = '0'] = match;
  const digits = BigInt(`${decimal ? '' : '0x'}${whole}${fraction}`);
  if (digits === 0n) return ZERO;
  if (Math.abs(Number(power)) > text.length * 4 - format.lowestExponent) return undefined;
  const exact = decimal
    ? fromDecimal(digits, Number(power) - fraction.length, format.bits)
    : { mantissa: digits, exponent: Number(power) - fraction.length * 4 };
  const value = rounded(exact, format);
  if (!value || value.mantissa === 0n) return undefined;
  return sign === '-' ? { mantissa: -value.mantissa, exponent: value.exponent } : value;
}
