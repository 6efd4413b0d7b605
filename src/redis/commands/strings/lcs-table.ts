import type { Bytes } from '../../../sim/bytes.ts';

/** Few enough that a sum with its carry is still a 32-bit integer. */
const WORD_BITS = 30;
const WORD_MASK = (1 << WORD_BITS) - 1;

/**
 * The lengths of the longest common subsequences of all prefixes of two strings, at one bit a cell. A row
 * has a bit for each byte of the longer string, clear where the length rises along it. One addition makes
 * the next row, and its carries show where that row is the higher (Crochemore and others, 2001).
 */
export class LcsTable {
  /** For the whole strings. */
  readonly length: number = 0;
  private readonly isAlongB: boolean;
  private readonly wordCount: number;
  /** Set where the length rises along `b`. */
  private readonly rises: Int32Array;

  constructor(a: Bytes, b: Bytes, keepsRows: boolean) {
    const isAlongB = (this.isAlongB = a.length <= b.length);
    const [short, long] = isAlongB ? [a, b] : [b, a];
    const wordCount = (this.wordCount = Math.ceil(long.length / WORD_BITS));
    const rises = (this.rises = new Int32Array(keepsRows ? short.length * wordCount : 0));
    const row = new Int32Array(wordCount).fill(WORD_MASK);
    const placesByByte = new Map<Bytes, Int32Array>();
    let cell = 0;
    for (const byte of short) {
      const places = placesByByte.get(byte) ?? placesOf(byte, long, wordCount);
      placesByByte.set(byte, places);
      let carry = 0;
      for (let word = 0; word < wordCount; word++) {
        const old = row[word];
        const matched = old & places[word];
        const sum = old + matched + carry;
        row[word] = (sum | (old ^ matched)) & WORD_MASK;
        if (keepsRows) rises[cell++] = isAlongB ? ~row[word] : (sum ^ old ^ matched) >> 1;
        carry = sum >> WORD_BITS;
      }
      this.length += carry;
    }
  }

  /** Whether the prefixes that end on these bytes would share less without that of `b`. Rows must be kept. */
  needsByteOfB(aAt: number, bAt: number): boolean {
    const row = this.isAlongB ? aAt : bAt;
    const bit = this.isAlongB ? bAt : aAt;
    return ((this.rises[row * this.wordCount + ((bit / WORD_BITS) | 0)] >> (bit % WORD_BITS)) & 1) === 1;
  }
}

/** A bit for each place in the string that holds the byte. */
function placesOf(byte: Bytes, bytes: Bytes, wordCount: number): Int32Array {
  const words = new Int32Array(wordCount);
  for (let at = bytes.indexOf(byte); at >= 0; at = bytes.indexOf(byte, at + 1))
    words[(at / WORD_BITS) | 0] |= 1 << (at % WORD_BITS);
  return words;
}
