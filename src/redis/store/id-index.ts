import { RankedTree } from './ranked-tree.ts';
import { StreamId } from './stream-id.ts';

export interface Identified {
  readonly id: StreamId;
}

/** The running total of everything that one stream holds. */
export interface Ledger {
  bytes: number;
}

/** What MEMORY USAGE charges for a key of a radix tree, and for a node. */
const KEY_BYTES = 16;
const RADIX_NODE_BYTES = 244;
const BATCH_LENGTH = 32;
const LAST_OF_ALL: Identified = { id: new StreamId(Infinity, Infinity) };

function isBefore(a: Identified, b: Identified): boolean {
  return a.id.isBefore(b.id);
}

/** Things in the order of their stream ids, where Redis has a radix tree, and weighed as one. */
export class IdIndex<T extends Identified> {
  private readonly tree = new RankedTree<Identified>(isBefore);
  private bytes = 0;
  private distinctMsCount = 0;

  constructor(private readonly ledger: Ledger) {
    this.weigh();
  }

  get size(): number {
    return this.tree.size;
  }

  get first(): T | undefined {
    return this.tree.first as T | undefined;
  }

  get last(): T | undefined {
    return this.tree.last as T | undefined;
  }

  /** About how many nodes the radix tree would have, were the milliseconds spread evenly. */
  get radixNodeCount(): number {
    const { size, first, last } = this;
    if (!first || !last) return 1;
    let span = Number(last.id.ms) - Number(first.id.ms);
    let prefixes = this.distinctMsCount;
    // The root, a leaf for each id, a path down to each millisecond and a fork in those that repeat.
    let count = 1 + size + (prefixes > 1 ? prefixes : 0) + Math.min(prefixes, size - prefixes);
    while (prefixes > 1) {
      span = Math.floor(span / 256);
      const shorter = Math.min(prefixes, span + 1);
      count += Math.min(shorter, prefixes - shorter);
      prefixes = shorter;
    }
    return count;
  }

  /** The last item whose id is not after this one. */
  floor(id: StreamId): T | undefined {
    return this.tree.floor(Number(id.ms), { id }) as T | undefined;
  }

  get(id: StreamId): T | undefined {
    const item = this.floor(id);
    return item?.id.equals(id) ? item : undefined;
  }

  /** The first `limit` items from `start` to `end`, both included. */
  range(start: StreamId, end: StreamId, limit = Infinity): T[] {
    const from = this.tree.countLeading(({ id }) => id.isBefore(start));
    return this.slice(from, Math.min(from + limit, this.countUpTo(end)));
  }

  /** The items from an id on. The caller may remove those that it has been given. */
  *from(start: StreamId): Generator<T> {
    for (let next: StreamId | undefined = start; next;) {
      const batch = this.range(next, StreamId.MAX, BATCH_LENGTH);
      next = batch.at(-1)?.id.next();
      yield* batch;
    }
  }

  countUpTo(id: StreamId): number {
    return this.tree.countUpTo(Number(id.ms), { id });
  }

  slice(start = 0, end = this.size): T[] {
    const items: T[] = [];
    this.tree.walk(start, end, false, (item) => items.push(item as T));
    return items;
  }

  /** For an id known to be absent. */
  add(item: T): void {
    if (!this.hasMs(item.id)) this.distinctMsCount++;
    this.tree.insert(Number(item.id.ms), item);
    this.weigh();
  }

  remove(item: T): void {
    this.tree.remove(Number(item.id.ms), item);
    if (!this.hasMs(item.id)) this.distinctMsCount--;
    this.weigh();
  }

  /** Takes its weight off the ledger, when its owner goes. */
  release(): void {
    this.ledger.bytes -= this.bytes;
  }

  private hasMs({ ms }: StreamId): boolean {
    return Number(this.tree.floor(Number(ms), LAST_OF_ALL)?.id.ms) === Number(ms);
  }

  private weigh(): void {
    const bytes = this.size * KEY_BYTES + this.radixNodeCount * RADIX_NODE_BYTES;
    this.ledger.bytes += bytes - this.bytes;
    this.bytes = bytes;
  }
}
