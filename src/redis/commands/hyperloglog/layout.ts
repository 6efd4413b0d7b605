import { ReplyError } from '../../protocol/reply.ts';
import { REGISTER_COUNT } from './estimate.ts';

/*
 * A HyperLogLog is a string: `HYLL`, an encoding byte, three unused bytes and the last estimate (eight
 * bytes, least significant first, the top bit set when stale). The registers follow, as runs while few
 * are in use (sparse), and later at six bits each (dense).
 */

export const MAGIC = 'HYLL';
export const ENCODING_AT = 4;
export const DENSE = 0;
export const SPARSE = 1;
export const ESTIMATE_AT = 8;
export const STALE_AT = 15;
export const STALE = 0x80;
export const HEADER_BYTES = 16;
export const RANK_LIMIT = 64;
export const DENSE_BYTES = HEADER_BYTES + (REGISTER_COUNT * 6) / 8;

export const CORRUPT = new ReplyError('INVALIDOBJ Corrupted HLL object detected');

function denseRank(array: Uint8Array, register: number): number {
  const at = HEADER_BYTES + ((register * 6) >> 3);
  const shift = (register * 6) & 7;
  return ((shift > 2 ? array[at] | (array[at + 1] << 8) : array[at]) >> shift) & (RANK_LIMIT - 1);
}

/** Returns false when the register was that high already. */
export function raiseDense(array: Uint8Array, register: number, rank: number): boolean {
  const old = denseRank(array, register);
  if (rank <= old) return false;
  const at = HEADER_BYTES + ((register * 6) >> 3);
  const flips = (old ^ rank) << ((register * 6) & 7);
  array[at] ^= flips;
  if (flips > 0xff) array[at + 1] ^= flips >> 8;
  return true;
}

/** Raises each of these ranks to the dense register's. Three bytes hold four registers. */
export function readDense(array: Uint8Array, highest: Uint8Array): void {
  for (let at = HEADER_BYTES, register = 0; at < DENSE_BYTES; at += 3) {
    let bits = array[at] | (array[at + 1] << 8) | (array[at + 2] << 16);
    for (let left = 4; left > 0; left--, register++, bits >>= 6) {
      const rise = (bits & (RANK_LIMIT - 1)) - highest[register];
      // Without a branch, since which of the two is higher cannot be foreseen.
      highest[register] += rise & ~(rise >> 31);
    }
  }
}

export function writeDense(array: Uint8Array, ranks: Uint8Array): void {
  for (let at = HEADER_BYTES, register = 0; at < DENSE_BYTES; at += 3, register += 4) {
    const bits =
      ranks[register] |
      (ranks[register + 1] << 6) |
      (ranks[register + 2] << 12) |
      (ranks[register + 3] << 18);
    array[at] = bits;
    array[at + 1] = bits >> 8;
    array[at + 2] = bits >> 16;
  }
}
