import { toUint64, type Uint64, UINT64_MAX } from '../protocol/numbers.ts';

export type ArrayIndex = Uint64;

/** One less than the largest 64-bit number, so that an array's length fits too. */
export const LAST_INDEX = UINT64_MAX - 1n;

export function plus(index: ArrayIndex, distance: number): ArrayIndex {
  if (typeof index === 'number' && Number.isSafeInteger(index + distance)) return index + distance;
  return toUint64(BigInt(index) + BigInt(distance));
}

export function remainder(index: ArrayIndex, divisor: ArrayIndex): ArrayIndex {
  if (typeof index === 'number' && typeof divisor === 'number') return index % divisor;
  return toUint64(BigInt(index) % BigInt(divisor));
}

/** Exact up to 2^53, which is more than any caller needs. */
export function distanceBetween(a: ArrayIndex, b: ArrayIndex): number {
  return Math.abs(typeof a === 'number' && typeof b === 'number' ? a - b : Number(BigInt(a) - BigInt(b)));
}
