import { bucketBytes, POINTER_BYTES } from './allocation.ts';
import { LOWEST_FILL } from './table-size.ts';

/** Keys per bucket, past which a table grows whatever that costs. */
const HIGHEST_LOAD = 1.618;

/** Says whether there is room under `maxmemory` for that much more. */
export interface Budget {
  hasRoomFor(bytes: number): boolean;
}

/**
 * The buckets of a database's table of keys or of expiry times. Near `maxmemory` it puts off
 * growing, since doubling would evict many keys at once.
 */
export class KeyTable {
  bucketBytes = 0;

  afterAdd(count: number, budget?: Budget): void {
    const neededBytes = count * POINTER_BYTES;
    if (neededBytes <= this.bucketBytes) return;
    const grownBytes = bucketBytes(count);
    const mustGrow = !budget || neededBytes > this.bucketBytes * HIGHEST_LOAD;
    if (mustGrow || budget.hasRoomFor(grownBytes)) this.bucketBytes = grownBytes;
  }

  afterDelete(count: number): void {
    if (count * POINTER_BYTES < this.bucketBytes * LOWEST_FILL) this.bucketBytes = bucketBytes(count);
  }
}
