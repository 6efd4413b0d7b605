import type { Bytes } from '../../../sim/bytes.ts';
import { parseInt64 } from '../../protocol/numbers.ts';
import { ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import type { StringValue } from '../../store/mutable-string.ts';
import type { Stretch } from '../../store/written-pages.ts';
import { asString, isAllowedLength, mutableIn } from '../strings/access.ts';

/** Real Redis passes over bitmaps a machine word at a time. */
export const BITMAP_BYTE_NS = 0.3;

const LONGEST_SHORT_BYTES = 64;
const BAD_OFFSET = new ReplyError('ERR bit offset is not an integer or out of range');
const ONES_IN_BYTE = Uint8Array.from(
  { length: 256 },
  (_, byte) => byte.toString(2).replaceAll('0', '').length,
);

/** A long string is turned into an array, which is quicker to scan. A short one is not, as its encoding would change. */
export function readBitmap({ db, server }: Client, key: Bytes): StringValue | undefined {
  const entry = asString(db.read(key));
  if (!entry) return undefined;
  const { length } = entry.value;
  const isLong = length > LONGEST_SHORT_BYTES && length > server.profile.rules.longestEmbedded(entry);
  return isLong ? mutableIn(db, entry) : entry.value;
}

/** In bits, or in fields of that many bits. */
export function offsetArgument(client: Client, arg: Bytes, unitBits = 1): number {
  const offset = Number(parseInt64(arg)) * unitBits;
  if (!(offset >= 0) || !isAllowedLength(client, bytesToHold(offset))) throw BAD_OFFSET;
  return offset;
}

/** Offsets reach 2^32, which is past what shifts can take. */
export function byteOf(offset: number): number {
  return Math.floor(offset / 8);
}

export function bytesToHold(offset: number): number {
  return byteOf(offset) + 1;
}

/** Bit 0 is the highest of byte 0. */
export function maskOf(offset: number): number {
  return 0x80 >> (offset & 7);
}

/** Zero past the end. */
export function byteAt(value: StringValue, index: number): number {
  if (index >= value.length) return 0;
  return typeof value === 'string' ? value.charCodeAt(index) : value.array[index];
}

/** The whole words of an array that starts at its buffer's start. */
function wordsOf(array: Uint8Array): Int32Array {
  return new Int32Array(array.buffer, 0, array.length >> 2);
}

/** The bits of a byte that lie in `[start, end)`. */
function maskWithin(index: number, start: number, end: number): number {
  const from = start - index * 8;
  const to = end - index * 8;
  return (from > 0 ? 0xff >> from : 0xff) & (to < 8 ? 0xff00 >> to : 0xff);
}

/** The parts of the bits `[start, end)` that may hold a one. */
function writtenBits(value: StringValue, start: number, end: number): Stretch[] {
  if (typeof value === 'string') return [[start, end]];
  return value
    .stretches(byteOf(start), bytesToHold(end - 1))
    .map(([from, to]) => [Math.max(start, from * 8), Math.min(end, to * 8)]);
}

/** Among the bits `[start, end)`, which must not be empty. */
export function countOnes(value: StringValue, start: number, end: number): number {
  return writtenBits(value, start, end).reduce((count, [from, to]) => count + onesIn(value, from, to), 0);
}

function onesIn(value: StringValue, start: number, end: number): number {
  const first = byteOf(start);
  const last = byteOf(end - 1);
  const onEdge = (index: number): number =>
    ONES_IN_BYTE[byteAt(value, index) & maskWithin(index, start, end)];
  if (first === last) return onEdge(first);
  let count = onEdge(first) + onEdge(last);
  for (let index = first + 1; index < last; index++) {
    if (index % 4 === 0 && last - index > LONGEST_SHORT_BYTES && typeof value !== 'string') {
      const pairCount = (last - index - 1) >> 3;
      count += onesInPairs(wordsOf(value.array), index >> 2, pairCount);
      index += pairCount * 8;
    }
    count += ONES_IN_BYTE[byteAt(value, index)];
  }
  return count;
}

/** Two words at a time, since their counts per nibble can be added before they are summed. */
function onesInPairs(words: Int32Array, from: number, pairCount: number): number {
  let count = 0;
  for (let at = from, end = from + pairCount * 2; at < end; at += 2) {
    const nibbles = (onesPerNibble(words[at]) + onesPerNibble(words[at + 1])) | 0;
    count += Math.imul((nibbles & 0x0f0f0f0f) + ((nibbles >>> 4) & 0x0f0f0f0f), 0x01010101) >>> 24;
  }
  return count;
}

function onesPerNibble(word: number): number {
  const pairs = (word - ((word >>> 1) & 0x55555555)) | 0;
  return (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
}

/** The offset of the first such bit in `[start, end)`, or `end`. */
export function findBit(value: StringValue, bit: number, start: number, end: number): number {
  if (bit === 0) return firstIn(value, bit, start, end);
  for (const [from, to] of writtenBits(value, start, end)) {
    const offset = firstIn(value, bit, from, to);
    if (offset < to) return offset;
  }
  return end;
}

function firstIn(value: StringValue, bit: number, start: number, end: number): number {
  const passed = bit ? 0 : 0xff;
  const last = byteOf(end - 1);
  for (let index = byteOf(start); index <= last; index++) {
    index = skipBytes(value, passed, index, last);
    const hits = (byteAt(value, index) ^ passed) & maskWithin(index, start, end);
    if (hits !== 0) return index * 8 + Math.clz32(hits) - 24;
  }
  return end;
}

/** The first index whose byte is another, or `last`. */
function skipBytes(value: StringValue, byte: number, index: number, last: number): number {
  for (; index < last && byteAt(value, index) === byte; index++) {
    if (index % 4 === 0 && last - index > LONGEST_SHORT_BYTES && typeof value !== 'string')
      index = Math.max(
        index,
        skipWords(wordsOf(value.array), byte === 0 ? 0 : -1, index >> 2, last >> 2) * 4 - 1,
      );
  }
  return index;
}

/** Four at a time, so it may stop a little before the first word that is another. */
function skipWords(words: Int32Array, word: number, at: number, end: number): number {
  for (; at + 4 <= end; at += 4)
    if ((words[at] ^ word) | (words[at + 1] ^ word) | (words[at + 2] ^ word) | (words[at + 3] ^ word)) break;
  return at;
}
