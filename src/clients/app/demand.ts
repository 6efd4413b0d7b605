import type { Random } from '../../sim/random.ts';
import { HOT_ID } from '../database/catalogue.ts';
import { Zipf } from '../load/zipf.ts';

/** Which items callers want. `hot`, `absent` and `scan` are shares of all requests; the rest go by popularity. */
export interface Pattern {
  /** 0 is uniform. */
  zipf?: number;
  /** Moves the ranking along by this many items: a new trend. */
  shift?: number;
  /** And by this many more each second. */
  drift?: number;
  hot?: number;
  /** Goes through the items in order. */
  scan?: number;
  absent?: number;
  /** How many absent ids there are to choose from. */
  absentIds?: number;
  /** The share of absent ids that are negative. */
  malformed?: number;
}

const ANY_ID = 1_000_000_000;

/** A stream of item ids. Those from 1 to `itemCount` exist. */
export class Demand {
  /** Whether the last id came from the scan. */
  wasScan = false;
  private readonly popularity: Zipf;
  private scanned = 0;

  constructor(
    private readonly random: Random,
    private readonly itemCount: number,
    private readonly pattern: Pattern,
  ) {
    this.popularity = new Zipf(itemCount, pattern.zipf ?? 0);
  }

  nextId(nowMs: number): number {
    const { random, itemCount } = this;
    const { hot = 0, absent = 0, scan = 0, shift = 0, drift = 0 } = this.pattern;
    const draw = random.fraction();
    this.wasScan = draw >= hot + absent && draw < hot + absent + scan;
    if (draw < hot) return HOT_ID;
    if (draw < hot + absent) return this.absentId();
    if (this.wasScan) return (this.scanned++ % itemCount) + 1;
    const offset = shift + Math.floor((drift * nowMs) / 1000);
    return ((this.popularity.rankAt(random.fraction()) + offset) % itemCount) + 1;
  }

  private absentId(): number {
    const { absentIds = ANY_ID, malformed = 0 } = this.pattern;
    const pick = this.random.below(absentIds) + 1;
    return pick <= malformed * absentIds ? -pick : this.itemCount + pick;
  }
}
