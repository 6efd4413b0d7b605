import { SECOND } from '../../sim/time.ts';
import type { Server } from '../server/server.ts';

const SAMPLE_COUNT = 16;
const SAMPLE_PERIOD_MS = 100;
const COUNTERS = [
  'commandsProcessed',
  'netInputBytes',
  'netOutputBytes',
  'netReplInputBytes',
  'netReplOutputBytes',
  'turns',
] as const;
/** Each sample is the counters, then the CPU time and the clock. */
const CPU = COUNTERS.length;
const CLOCK = CPU + 1;
const WIDTH = CLOCK + 1;

/** The `instantaneous_…` figures of INFO: how fast counters grew over the last 16 samples. */
export class Rates {
  private readonly samples = new Float64Array((SAMPLE_COUNT + 1) * WIDTH);
  private takenCount = 0;

  constructor(private readonly server: Server) {
    server.hooks.cron.on(() => {
      if (server.cron.isDue(SAMPLE_PERIOD_MS)) this.sample();
    });
    server.hooks.statsReset.on(() => (this.takenCount = 0));
  }

  perSecond(counter: (typeof COUNTERS)[number]): number {
    // Samples that are not taken yet count as zero.
    const weight = Math.min(this.takenCount - 1, SAMPLE_COUNT) / SAMPLE_COUNT;
    return weight > 0 ? (weight * SECOND * this.growth(COUNTERS.indexOf(counter))) / this.growth(CLOCK) : 0;
  }

  get turnNs(): number {
    return this.takenCount > 1 ? this.growth(CPU) / Math.max(1, this.growth(COUNTERS.indexOf('turns'))) : 0;
  }

  private growth(column: number): number {
    const newest = this.takenCount - 1;
    const oldest = Math.max(0, newest - SAMPLE_COUNT);
    return this.samples[startOf(newest) + column] - this.samples[startOf(oldest) + column];
  }

  private sample(): void {
    const { samples } = this;
    const { stats, host } = this.server;
    // Written out, in the order of COUNTERS, because every idle server does this ten times a second.
    let at = startOf(this.takenCount++);
    samples[at++] = stats.commandsProcessed;
    samples[at++] = stats.netInputBytes;
    samples[at++] = stats.netOutputBytes;
    samples[at++] = stats.netReplInputBytes;
    samples[at++] = stats.netReplOutputBytes;
    samples[at++] = stats.turns;
    samples[at++] = host.cpuNs;
    samples[at] = host.nowNs();
  }
}

function startOf(sampleNumber: number): number {
  return (sampleNumber % (SAMPLE_COUNT + 1)) * WIDTH;
}
