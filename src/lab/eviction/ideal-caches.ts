import type { Bytes } from '../../sim/bytes.ts';
import { LineUp } from '../../sim/line-up.ts';
import { countUpTo } from '../history/sorted.ts';

/** An ideal cache of so many keys, filled on every miss. It knows nothing of sizes or expiry. */
export interface IdealCache {
  /** Returns true for a hit. */
  read(key: Bytes, capacity: number): boolean;
}

class OldestOut implements IdealCache {
  private readonly keys = new LineUp<Bytes>();

  constructor(private readonly hitRenews: boolean) {}

  read(key: Bytes, capacity: number): boolean {
    const { keys } = this;
    const isHit = keys.has(key);
    if (!isHit || this.hitRenews) keys.makeNewest(key);
    while (keys.size > capacity) keys.delete(keys.oldest() as Bytes);
    return isHit;
  }
}

const NEVER_USED = -1;
const FEWEST_BEFORE_PRUNING = 10_000;

/**
 * The most hits that any cache of that size could have, even one that knew the future and could
 * decline to keep a key. It needs no look ahead: a hit means having kept the key in one slot since
 * its last read, so each read books, in hindsight, the slot that fell free last before then.
 */
class Optimum implements IdealCache {
  /** The read after which each slot that has been used is free, in order. */
  private readonly freeSince: number[] = [];
  private unusedCount = 0;
  private readonly lastRead = new Map<Bytes, number>();
  private pruneAtSize = FEWEST_BEFORE_PRUNING;
  private now = 0;
  private hasBeenFull = false;

  read(key: Bytes, capacity: number): boolean {
    this.resize(capacity);
    const since = this.lastRead.get(key);
    this.lastRead.set(key, ++this.now);
    if (this.lastRead.size > this.pruneAtSize) this.prune();
    if (since === undefined) return false;
    const slot = countUpTo(this.freeSince, since) - 1;
    if (slot === NEVER_USED && this.unusedCount === 0) return false;
    if (slot === NEVER_USED) this.unusedCount--;
    else this.freeSince.splice(slot, 1);
    this.freeSince.push(this.now);
    return true;
  }

  private resize(capacity: number): void {
    const { freeSince } = this;
    // Until there have been as many reads as slots, more room is as good as room from the start.
    this.hasBeenFull ||= this.now > freeSince.length + this.unusedCount;
    if (!this.hasBeenFull) this.unusedCount = Math.max(0, capacity - freeSince.length);
    while (freeSince.length + this.unusedCount < capacity) freeSince.push(this.now);
    freeSince.length = Math.max(0, Math.min(freeSince.length, capacity - this.unusedCount));
    this.unusedCount = Math.min(this.unusedCount, capacity);
  }

  /** No slot has been free for long enough to have kept these. */
  private prune(): void {
    const earliest = this.unusedCount > 0 ? 0 : (this.freeSince[0] ?? this.now);
    for (const [key, time] of this.lastRead) if (time < earliest) this.lastRead.delete(key);
    this.pruneAtSize = Math.max(FEWEST_BEFORE_PRUNING, 2 * this.lastRead.size);
  }
}

export const IDEAL_CACHES = {
  fifo: (): IdealCache => new OldestOut(false),
  exactLru: (): IdealCache => new OldestOut(true),
  optimum: (): IdealCache => new Optimum(),
};

export type IdealCacheName = keyof typeof IDEAL_CACHES;
