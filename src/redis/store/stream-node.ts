import type { Bytes } from '../../sim/bytes.ts';
import type { Uint64 } from '../protocol/numbers.ts';
import { EMPTY_LISTPACK_BYTES, listpackEntryBytes, listpackIntegerBytes } from './allocation.ts';
import type { StreamId } from './stream-id.ts';

export interface StreamEntry {
  readonly id: StreamId;
  /** Names and values in turn. */
  readonly fields: readonly Bytes[];
}

const SMALL_INTEGER_BYTES = 2;

function differenceBytes(value: Uint64, base: Uint64): number {
  const isExact = typeof value === 'number' && typeof base === 'number';
  return listpackIntegerBytes(
    isExact ? value - base : Number(BigInt.asIntN(64, BigInt(value) - BigInt(base))),
  );
}

/**
 * The entries that Redis would pack into one listpack, which is the unit of approximate trimming.
 * A deleted entry keeps its room there until the whole node goes.
 */
export class StreamNode {
  /** Those not deleted, in order. */
  entries: StreamEntry[] = [];
  /** Deleted ones too, here and in the next two. */
  addedCount = 0;
  lastId: StreamId;
  packedBytes: number;
  /** What the stream has counted it as. */
  allocatedBytes = 0;

  constructor(
    /** Its first entry's, deleted or not. The listpack holds ids as differences from it. */
    readonly id: StreamId,
    /** Its first entry's too. An entry with just these names stores only its values. */
    readonly names: readonly Bytes[],
  ) {
    this.lastId = id;
    this.packedBytes = names.reduce(
      (sum, name) => sum + listpackEntryBytes(name),
      EMPTY_LISTPACK_BYTES + 4 * SMALL_INTEGER_BYTES,
    );
  }

  copy(): StreamNode {
    return Object.assign(new StreamNode(this.id, this.names), this, { entries: [...this.entries] });
  }

  sharesNames(fields: readonly Bytes[]): boolean {
    const { names } = this;
    if (fields.length !== names.length * 2) return false;
    for (let index = 0; index < names.length; index++) if (names[index] !== fields[index * 2]) return false;
    return true;
  }

  append(entry: StreamEntry): void {
    const { id, fields } = entry;
    const step = this.sharesNames(fields) ? 2 : 1;
    // Flags and a count to step back by, and a count of fields if the names are its own.
    let bytes = (step === 2 ? 2 : 3) * SMALL_INTEGER_BYTES;
    for (let index = step - 1; index < fields.length; index += step)
      bytes += listpackEntryBytes(fields[index]);
    this.packedBytes += bytes + differenceBytes(id.ms, this.id.ms) + differenceBytes(id.seq, this.id.seq);
    this.entries.push(entry);
    this.addedCount++;
    this.lastId = id;
  }

  countBefore(id: StreamId): number {
    let low = 0;
    for (let high = this.entries.length; low < high;) {
      const middle = (low + high) >> 1;
      if (this.entries[middle].id.isBefore(id)) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  indexOf(id: StreamId): number {
    const index = this.countBefore(id);
    return this.entries.at(index)?.id.equals(id) ? index : -1;
  }
}
