import type { Bytes } from '../../sim/bytes.ts';
import { upToZero } from './c-string.ts';

/** A signed 64-bit integer: a number while that is exact, a bigint beyond. They compare with `<`. */
export type Int64 = number | bigint;

/** An unsigned 64-bit integer: a number while that is exact and a bigint beyond, so `===` works. */
export type Uint64 = number | bigint;

export const INT32_MAX = 2 ** 31 - 1;
export const INT64_MAX = 2n ** 63n - 1n;
export const INT64_MIN = -(2n ** 63n);
export const UINT64_MAX = 2n ** 64n - 1n;
export const LONGEST_INT64 = 20;
const DIGITS_ALWAYS_EXACT = 15;
const SHORT_DIGITS = /^\d{1,15}$/;
const LOOSE_INTEGER = /^[ \t-\r]*([+-]?)0*(\d{1,20})$/;

/** Reads an integer in the one spelling Redis takes: no `+`, spaces, leading zeros or `-0`. */
export function parseInt64(text: Bytes): Int64 | undefined {
  const start = text.charCodeAt(0) === 45 ? 1 : 0;
  if (text.length === start || text.length > LONGEST_INT64) return undefined;
  if (text.charCodeAt(start) === 48) return text.length === 1 ? 0 : undefined;
  let value = 0;
  for (let index = start; index < text.length; index++) {
    const digit = text.charCodeAt(index) - 48;
    if (digit < 0 || digit > 9) return undefined;
    value = value * 10 + digit;
  }
  if (text.length - start <= DIGITS_ALWAYS_EXACT) return start ? -value : value;
  return toInt64(BigInt(text));
}

/** Spellings that `parseInt64` refuses are read as by C's `strtoull`, which wraps a negative number. */
export function parseUint64(text: Bytes): Uint64 | undefined {
  const strict = parseInt64(text);
  if (strict !== undefined) return strict < 0 ? undefined : strict;
  if (SHORT_DIGITS.test(text)) return Number(text);
  const match = LOOSE_INTEGER.exec(upToZero(text));
  if (!match || BigInt(match[2]) > UINT64_MAX) return undefined;
  return toUint64(BigInt.asUintN(64, BigInt(match[1] + match[2])));
}

export function toUint64(value: bigint): Uint64 {
  return value <= Number.MAX_SAFE_INTEGER ? Number(value) : value;
}

/** Undefined when it does not fit. */
export function toInt64(value: bigint): Int64 | undefined {
  if (value > INT64_MAX || value < INT64_MIN) return undefined;
  const narrow = Number(value);
  return Number.isSafeInteger(narrow) ? narrow : value;
}

/** Undefined on overflow. */
export function addInt64(a: Int64, b: Int64): Int64 | undefined {
  if (typeof a === 'number' && typeof b === 'number' && Number.isSafeInteger(a + b)) return a + b;
  return toInt64(BigInt(a) + BigInt(b));
}
