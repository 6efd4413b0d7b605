import { DEFAULT_CALLERS_A_SECOND } from '../../shared/cache.ts';
import type { Host, Timer } from '../../sim/host.ts';
import type { Random } from '../../sim/random.ts';
import { msToNs, nsToMs } from '../../sim/time.ts';
import { Arrivals } from '../load/arrivals.ts';
import type { ItemRequest } from './app.ts';
import { Demand, type Pattern } from './demand.ts';

export interface StreamSettings extends Pattern {
  /** Requests a second. */
  rate?: number;
  /** The share of requests that change their item. */
  updates?: number;
  /** How many people or machines the requests come from. */
  callers?: number;
  /** For the last `lasts` of each `every` milliseconds, the rate is `times` as high. */
  burst?: { every: number; lasts: number; times: number };
}

const DEFAULT_CALLERS = 100_000;

/** One kind of caller: visitors, say, or a bot. */
export class Stream {
  private settings: StreamSettings = {};
  private demand: Demand;
  private isBursting = false;
  private readonly random: Random;
  private readonly arrivals: Arrivals;
  private readonly burstTimer: Timer;

  constructor(
    host: Host,
    name: string,
    private readonly itemCount: number,
    onRequest: (request: ItemRequest) => void,
  ) {
    const random = (this.random = host.random(`demand/${name}`));
    this.demand = new Demand(random, itemCount, {});
    this.burstTimer = host.timer(() => this.setBursting(!this.isBursting));
    this.arrivals = new Arrivals(host, () => {
      const { updates = 0, callers = DEFAULT_CALLERS } = this.settings;
      const id = this.demand.nextId(nsToMs(host.nowNs()));
      onRequest({
        id,
        isUpdate: random.fraction() < updates,
        isScan: this.demand.wasScan,
        stream: name,
        caller: random.below(callers) + 1,
      });
    });
  }

  get rate(): number {
    const { rate = DEFAULT_CALLERS_A_SECOND, burst } = this.settings;
    return burst && this.isBursting ? rate * burst.times : rate;
  }

  change(settings: StreamSettings): void {
    this.settings = { ...this.settings, ...settings };
    this.demand = new Demand(this.random, this.itemCount, this.settings);
    this.setBursting(false);
  }

  private setBursting(isBursting: boolean): void {
    const { burst } = this.settings;
    this.isBursting = isBursting;
    this.arrivals.setRate(this.rate);
    if (burst)
      this.burstTimer.start(msToNs(isBursting ? burst.lasts : Math.max(0, burst.every - burst.lasts)));
  }
}
