import type { Bytes } from '../../sim/bytes.ts';
import { type Yardstick, type YardstickName, YARDSTICKS } from './yardsticks.ts';

/** Since time 0, so that any stretch is a subtraction. */
export type Hits = Record<YardstickName | 'engine' | 'reads', number>;

/** Plays one server's reads to the yardsticks too. */
export class Scoreboard {
  readonly hits: Hits = { reads: 0, engine: 0, fifo: 0, exactLru: 0, optimum: 0 };
  private readonly yardsticks = Object.entries(YARDSTICKS).map(
    ([name, create]): [YardstickName, Yardstick] => [name as YardstickName, create()],
  );

  /** `scanned` holds the keys that a scan is about to read. Those reads take room, but are not scored. */
  constructor(private readonly scanned: Set<Bytes>) {}

  note(key: Bytes, isHit: boolean, capacity: number): void {
    const weight = this.scanned.delete(key) ? 0 : 1;
    this.hits.reads += weight;
    if (isHit) this.hits.engine += weight;
    for (const [name, yardstick] of this.yardsticks)
      if (yardstick.read(key, capacity)) this.hits[name] += weight;
  }
}
