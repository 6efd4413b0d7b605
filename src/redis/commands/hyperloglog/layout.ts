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

/** The top bit of each byte in a word. No rank is high enough to set it. */
const TOP_BITS = 0x80808080 | 0;

function viewOf(array: Uint8Array): DataView {
  return new DataView(array.buffer, array.byteOffset, array.length);
}

/** Raises each of these ranks to the dense register's. Three bytes hold four registers, which go together as one word. */
export function readDense(array: Uint8Array, highest: Uint8Array): void {
  const [packed, ranks] = [viewOf(array), viewOf(highest)];
  for (let at = HEADER_BYTES, register = 0; at < DENSE_BYTES; at += 3, register += 4) {
    // The word starts a byte early, as the last three bytes have none after them.
    const bits = packed.getInt32(at - 1, true) >>> 8;
    const four =
      (bits & 0x3f) | ((bits << 2) & 0x3f00) | ((bits << 4) & 0x3f0000) | ((bits << 6) & 0x3f000000);
    ranks.setInt32(register, higherBytes(four, ranks.getInt32(register, true)), true);
  }
}

/** For each of the four bytes, the higher of the two words'. */
function higherBytes(a: number, b: number): number {
  // A byte's top bit survives the subtraction only where `a` is at least `b`.
  const isAtLeast = ((a | TOP_BITS) - b) & TOP_BITS;
  return b ^ ((a ^ b) & (isAtLeast - (isAtLeast >>> 7)));
}

export function writeDense(array: Uint8Array, highest: Uint8Array): void {
  const [packed, ranks] = [viewOf(array), viewOf(highest)];
  for (let at = HEADER_BYTES, register = 0; at < DENSE_BYTES; at += 3, register += 4) {
    const four = ranks.getInt32(register, true);
    const bits = (four & 0x3f) | ((four >> 2) & 0xfc0) | ((four >> 4) & 0x3f000) | ((four >> 6) & 0xfc0000);
    packed.setUint16(at, bits, true);
    packed.setUint8(at + 2, bits >> 16);
  }
}
