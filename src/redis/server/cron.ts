import type { Timer } from '../../sim/host.ts';
import { MILLISECOND } from '../../sim/time.ts';
import { Cost } from './cost.ts';
import type { Server } from './server.ts';

/** An idle event loop sleeps in whole milliseconds, and the kernel wakes it a little late. */
const LATEST_WAKE_NS = MILLISECOND / 2;

/** The server's periodic timer. Each tick is set from the end of the last, so ticks drift. */
export class Cron {
  /** Sentinel sets this after every tick, in place of the `hz` directive. */
  hzOverride: number | undefined;
  /** By DEBUG PAUSE-CRON. */
  isPaused = false;
  private tickCount = 0;
  private readonly timer: Timer;
  private readonly random;

  constructor(private readonly server: Server) {
    this.timer = server.host.timer(() => this.tick());
    this.random = server.host.random('cron');
  }

  get hz(): number {
    return this.hzOverride ?? this.server.config.values.hz;
  }

  get periodMs(): number {
    return Math.floor(1000 / this.hz);
  }

  start(): void {
    this.timer.start(MILLISECOND);
  }

  /** For a listener of `hooks.cron`: whether a job with that period falls on this tick. */
  isDue(everyMs: number): boolean {
    const { periodMs } = this;
    return everyMs <= periodMs || this.tickCount % Math.floor(everyMs / periodMs) === 0;
  }

  private tick(): void {
    const { server } = this;
    if (!this.isPaused && !server.isLoading && !server.isBusy) {
      server.host.work(Cost.cron);
      server.readClock();
      server.hooks.cron.emit();
      this.tickCount++;
    }
    this.timer.start(this.periodMs * MILLISECOND + this.random.below(LATEST_WAKE_NS));
  }
}
