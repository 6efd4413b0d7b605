import type { Bytes } from '../../sim/bytes.ts';
import { type Yardstick, type YardstickName, YARDSTICKS } from './yardsticks.ts';

/** Since time 0, so that any stretch is a subtraction. */
export type Hits = Record<YardstickName | 'engine' | 'reads', number>;

/** The optimum's work per read grows with its size. */
const MOST_KEYS = 1_000_000;

/** Plays one server's reads to the yardsticks too. */
export class Scoreboard {
  readonly hits: Hits = { reads: 0, engine: 0, fifo: 0, exactLru: 0, optimum: 0 };
  private yardsticks: [YardstickName, Yardstick][] = [];
  private capacity = MOST_KEYS;

  /** `scanned` holds the keys that a scan is about to read. Those reads take room, but are not scored. */
  constructor(private readonly scanned: Set<Bytes>) {}

  /** The server starts with nothing, so the yardsticks do too. */
  empty(): void {
    this.yardsticks = Object.entries(YARDSTICKS).map(([name, create]) => [name as YardstickName, create()]);
  }

  /** Without a capacity, the last one stands. */
  note(key: Bytes, isHit: boolean, capacity = this.capacity): void {
    this.capacity = Math.max(1, Math.min(MOST_KEYS, capacity));
    const weight = this.scanned.delete(key) ? 0 : 1;
    this.hits.reads += weight;
    if (isHit) this.hits.engine += weight;
    for (const [name, yardstick] of this.yardsticks)
      if (yardstick.read(key, this.capacity)) this.hits[name] += weight;
  }
}
