import { bucketBytes, DICT_BYTES, DICT_ENTRY_BYTES, OBJECT_BYTES, POINTER_BYTES } from './allocation.ts';

/** The share of a full table's buckets that are in use, 1 - 1/e. */
const OCCUPIED_SHARE = 0.63;
export const LOWEST_FILL = 0.1;

/**
 * The memory of the hash table behind a large hash, set or sorted set. Redis doubles it when full and
 * shrinks it when nine tenths are empty, and keeps the old buckets while each use moves one across.
 */
export class TableSize {
  private bucketBytes: number;
  private oldBucketBytes = 0;
  private movesLeft = 0;

  constructor(expectedCount: number) {
    this.bucketBytes = bucketBytes(Math.max(1, expectedCount));
  }

  /** `contentBytes` is the sum of what the entries point to. */
  valueBytes(count: number, contentBytes: number): number {
    const tableBytes = DICT_BYTES + this.bucketBytes + this.oldBucketBytes + count * DICT_ENTRY_BYTES;
    return OBJECT_BYTES + tableBytes + contentBytes;
  }

  /** Returns true when that let the old buckets go. */
  afterRead(): boolean {
    return this.movesLeft > 0 && this.moveOne();
  }

  afterWrite(count: number): void {
    if (this.moveOne() && count * POINTER_BYTES > this.bucketBytes)
      this.resize(count, count * OCCUPIED_SHARE);
  }

  afterDelete(count: number): void {
    if (this.moveOne() && count > 0 && count * POINTER_BYTES < this.bucketBytes * LOWEST_FILL)
      this.resize(count, count);
  }

  /** Returns true when no move is under way. */
  private moveOne(): boolean {
    if (this.movesLeft > 0 && --this.movesLeft === 0) this.oldBucketBytes = 0;
    return this.movesLeft === 0;
  }

  private resize(count: number, moves: number): void {
    this.oldBucketBytes = this.bucketBytes;
    this.bucketBytes = bucketBytes(count);
    this.movesLeft = Math.ceil(moves);
  }
}
