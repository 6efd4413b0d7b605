import type { Bytes } from '../../sim/bytes.ts';

/** What C's string functions see of some bytes, and so what parts of Redis do. */
export function upToZero(bytes: Bytes): Bytes {
  const end = bytes.indexOf('\0');
  return end < 0 ? bytes : bytes.slice(0, end);
}
