import type { Host, Timer } from '../../sim/host.ts';
import type { Random } from '../../sim/random.ts';
import { SECOND } from '../../sim/time.ts';

/** Callers who turn up at random and do not wait for each other: an open loop. */
export class Arrivals {
  private meanGapNs = Infinity;
  private readonly random: Random;
  private readonly timer: Timer;

  constructor(host: Host, onArrival: () => void) {
    this.random = host.random('arrivals');
    this.timer = host.timer(() => {
      this.scheduleNext();
      onArrival();
    });
  }

  setRate(perSecond: number): void {
    this.meanGapNs = SECOND / perSecond;
    if (perSecond > 0) this.scheduleNext();
    else this.timer.stop();
  }

  private scheduleNext(): void {
    this.timer.start(this.random.exponential(this.meanGapNs));
  }
}
