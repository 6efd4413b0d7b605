import type { Bytes } from '../../../sim/bytes.ts';

const MULTIPLIER_HIGH = 0xc6a4a793;
const MULTIPLIER_LOW = 0x5bd1e995;

/** 64 bits as two halves, which is many times faster than a bigint. */
export class Word {
  constructor(
    public high: number,
    public low: number,
  ) {}

  multiply(): this {
    const low = this.low >>> 0;
    this.low = Math.imul(low, MULTIPLIER_LOW);
    // A double loses only the product's low bits, and those are known.
    const carry = (low * MULTIPLIER_LOW - (this.low >>> 0)) / 2 ** 32 + 0.5;
    this.high = (Math.imul(this.high, MULTIPLIER_LOW) + Math.imul(low, MULTIPLIER_HIGH) + (carry | 0)) | 0;
    return this;
  }

  /** Mixes the top 17 bits into the bottom. */
  fold(): this {
    this.low ^= this.high >>> 15;
    return this;
  }

  xor(other: Word): this {
    this.high ^= other.high;
    this.low ^= other.low;
    return this;
  }
}

/** Up to four bytes, least significant first. */
function halfAt(bytes: Bytes, start: number): number {
  let half = 0;
  for (let index = Math.min(start + 4, bytes.length) - 1; index >= start; index--)
    half = (half << 8) | bytes.charCodeAt(index);
  return half;
}

/** Austin Appleby's MurmurHash64A. */
export function murmurHash(bytes: Bytes, seed: number): Word {
  const hash = new Word(0, bytes.length).multiply();
  hash.low ^= seed;
  for (let start = 0; start < bytes.length; start += 8) {
    const block = new Word(halfAt(bytes, start + 4), halfAt(bytes, start));
    if (start + 8 <= bytes.length) block.multiply().fold().multiply();
    hash.xor(block).multiply();
  }
  return hash.fold().multiply().fold();
}
