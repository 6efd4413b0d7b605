import type { Bytes } from '../../sim/bytes.ts';
import { parseInt64 } from '../protocol/numbers.ts';

/** The sizes of Redis's own structures on 64-bit Linux with jemalloc. */
export const OBJECT_BYTES = 16;
export const DICT_ENTRY_BYTES = 24;
export const POINTER_BYTES = 8;
export const LONGEST_EMBEDDED_STRING = 44;

/** jemalloc rounds a request up: in steps of 8 to 64 bytes, then four sizes to each doubling. */
export function allocated(requestedBytes: number): number {
  if (requestedBytes <= 64) return requestedBytes <= 8 ? 8 : (requestedBytes + 7) & ~7;
  const step = 2 ** (29 - Math.clz32(requestedBytes - 1));
  return Math.ceil(requestedBytes / step) * step;
}

/** A counted string: a header that grows with the length, the bytes, and a terminator. */
export function stringBytes(length: number): number {
  const headerBytes = length > 0 && length < 32 ? 1 : length < 256 ? 3 : length < 65536 ? 5 : 9;
  return allocated(headerBytes + length + 1);
}

/** A string value: an integer lives in the object, and short text in the same allocation. */
export function stringValueBytes(value: Bytes): number {
  if (value.length > LONGEST_EMBEDDED_STRING) return OBJECT_BYTES + stringBytes(value.length);
  return parseInt64(value) === undefined ? allocated(OBJECT_BYTES + 4 + value.length) : OBJECT_BYTES;
}

/** The bucket array of a hash table that has grown to hold that many entries. */
export function bucketBytes(entryCount: number): number {
  return entryCount === 0 ? 0 : Math.max(4, 2 ** (32 - Math.clz32(entryCount - 1))) * POINTER_BYTES;
}
