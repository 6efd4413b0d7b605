import type { Bytes } from '../../sim/bytes.ts';
import { type IdealCache, type IdealCacheName, IDEAL_CACHES } from './ideal-caches.ts';

/** Since time 0, so that any stretch is a subtraction. */
export type Hits = Record<IdealCacheName | 'engine' | 'reads', number>;

/** The optimum's work per read grows with its size. */
const MOST_KEYS = 1_000_000;

/** Plays one server's reads to the ideal caches too. */
export class Scoreboard {
  readonly hits: Hits = { reads: 0, engine: 0, fifo: 0, exactLru: 0, optimum: 0 };
  private idealCaches: [IdealCacheName, IdealCache][] = [];
  private capacity = MOST_KEYS;

  /** The server starts with nothing, so the ideal caches do too. */
  empty(): void {
    this.idealCaches = Object.entries(IDEAL_CACHES).map(([name, create]) => [
      name as IdealCacheName,
      create(),
    ]);
  }

  /** A scan's reads take room, but are not scored. Without a capacity, the last one stands. */
  note(key: Bytes, isHit: boolean, isScan: boolean, capacity = this.capacity): void {
    this.capacity = Math.max(1, Math.min(MOST_KEYS, capacity));
    const weight = isScan ? 0 : 1;
    this.hits.reads += weight;
    if (isHit) this.hits.engine += weight;
    for (const [name, cache] of this.idealCaches)
      if (cache.read(key, this.capacity)) this.hits[name] += weight;
  }
}
