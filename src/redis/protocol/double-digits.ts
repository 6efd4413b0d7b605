import { type BinaryFloat, DOUBLE, fromDecimal, rounded, X87_LONG_DOUBLE } from './binary-float.ts';

/*
 * Redis prints doubles with Grisu2 (Loitsch, 2010), which works in 64 bits and so must stay a little
 * inside the interval of numbers that read back the same. About once in a thousand it misses the
 * shortest digits that JavaScript finds, and more often ends a long number on another digit.
 */

/** `digits * 10 ** power`. */
export interface Decimal {
  readonly digits: string;
  readonly power: number;
}

const DIGITS_ALWAYS_UNIQUE = 15;
const EXACT_POWERS_OF_TEN = Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));
const FIRST_SCALE = -348;
const SCALE_STEP = 8;
/** The powers of ten that Grisu2 scales by, to 64 bits. */
const SCALES = Array.from({ length: 87 }, (_, index) => {
  const exact = fromDecimal(1n, FIRST_SCALE + index * SCALE_STEP, X87_LONG_DOUBLE.bits);
  return rounded(exact, X87_LONG_DOUBLE) as BinaryFloat;
});
const BIG_POWERS_OF_TEN = Array.from({ length: 24 }, (_, power) => 10n ** BigInt(power));
const HIDDEN_BIT = 1n << 52n;
const HALF_OF_64_BITS = 1n << 63n;
const bits = new DataView(new ArrayBuffer(8));

/** The digits that Redis prints for a finite number above zero. */
export function digitsOf(value: number): Decimal {
  const text = value.toExponential();
  const exponentAt = text.lastIndexOf('e');
  const digits = text[0] + text.slice(2, exponentAt);
  const power = Number(text.slice(exponentAt + 1)) - digits.length + 1;
  const isShortest = digits.length <= DIGITS_ALWAYS_UNIQUE && isWellInside(Number(digits), power, value);
  return isShortest ? { digits, power } : grisu(value, power);
}

/** Whether a number above zero, such as a price, has just a few decimals, which Redis prints as JavaScript does. */
export function hasFewDecimals(value: number): boolean {
  const millionths = Math.round(value * 1e6);
  return millionths > 0 && millionths < 10 ** DIGITS_ALWAYS_UNIQUE && isWellInside(millionths, -6, value);
}

/** Whether short digits are so far from the ends of the value's interval that Grisu2 finds them too. */
function isWellInside(digits: number, power: number, value: number): boolean {
  if (power > 0 || -power >= EXACT_POWERS_OF_TEN.length) return false;
  const scale = EXACT_POWERS_OF_TEN[-power];
  const miss = value * scale - digits + productError(value, scale);
  // The step to the next double down, which is the smaller one at a power of two.
  const step = value - value * (1 - Number.EPSILON / 2);
  return Math.abs(miss) < 0.49 * step * scale;
}

/** What rounding took from `a * b`, by Dekker's splitting of each factor into two halves. */
function productError(a: number, b: number): number {
  const aHigh = highHalf(a);
  const bHigh = highHalf(b);
  return aHigh * bHigh - a * b + aHigh * (b - bHigh) + (a - aHigh) * bHigh + (a - aHigh) * (b - bHigh);
}

function highHalf(value: number): number {
  const spread = value * 134_217_729;
  return spread - (spread - value);
}

/** No digits can end above `highestPower`, where the shortest do. */
function grisu(value: number, highestPower: number): Decimal {
  const { low, middle, high, exponent } = intervalOf(value);
  const scaleIndex = scaleIndexFor(exponent);
  const scale = SCALES[scaleIndex];
  const scalePower = FIRST_SCALE + scaleIndex * SCALE_STEP;
  const scaled = (mantissa: bigint): bigint => (mantissa * scale.mantissa + HALF_OF_64_BITS) >> 64n;
  const top = scaled(high) - 1n;
  const width = top - scaled(low) - 1n;
  const aim = top - scaled(middle);
  const one = 1n << BigInt(-(exponent + scale.exponent + 64));

  for (let power = highestPower; ; power--) {
    const place = power + scalePower;
    const zoom = BIG_POWERS_OF_TEN[Math.max(0, -place)];
    const unit = one * BIG_POWERS_OF_TEN[Math.max(0, place)];
    const room = width * zoom;
    let digits = (top * zoom) / unit;
    let belowTop = top * zoom - digits * unit;
    if (belowTop > room || (belowTop === room && place < 0)) continue;
    // These are the highest digits that fit. Step down while that comes nearer to the value.
    for (; belowTop + unit <= room && 2n * (aim * zoom - belowTop) > unit; belowTop += unit) digits--;
    return { digits: String(digits), power };
  }
}

/** The value and the midpoints to its neighbours, on one exponent, the highest filling 64 bits. */
function intervalOf(value: number): { low: bigint; middle: bigint; high: bigint; exponent: number } {
  bits.setFloat64(0, value);
  const biased = bits.getUint16(0) >> 4;
  const mantissa = BigInt.asUintN(52, bits.getBigUint64(0)) | (biased > 0 ? HIDDEN_BIT : 0n);
  const shift = biased > 0 ? 11 : 64 - mantissa.toString(2).length;
  const middle = mantissa << BigInt(shift);
  const halfStep = 1n << BigInt(shift - 1);
  const low = middle - (mantissa === HIDDEN_BIT ? halfStep / 2n : halfStep);
  return {
    low,
    middle,
    high: middle + halfStep,
    exponent: DOUBLE.lowestExponent + Math.max(0, biased - 1) - shift,
  };
}

/** A scale that leaves 32 to 60 bits of fraction. Where two would do, the estimate decides. */
function scaleIndexFor(exponent: number): number {
  const estimate = Math.trunc(-(exponent + SCALES.length) * 0.30102999566398114);
  let index = Math.trunc((estimate - FIRST_SCALE) / SCALE_STEP);
  while (exponent + SCALES[index].exponent + 64 < -60) index++;
  while (exponent + SCALES[index].exponent + 64 > -32) index--;
  return index;
}
