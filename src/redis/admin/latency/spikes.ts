import { MILLISECOND } from '../../../sim/time.ts';
import { Flag } from '../../commands/command.ts';
import type { Server } from '../../server/server.ts';

const KEPT_SAMPLES = 160;

/** The worst spike of one second. */
export interface Sample {
  readonly atSeconds: number;
  latencyMs: number;
}

export interface Series {
  /** Oldest first, and never empty. */
  readonly samples: Sample[];
  worstMs: number;
}

/** The latency monitor: whatever held the thread for `latency-monitor-threshold` or longer. */
export class Spikes {
  readonly byEvent = new Map<string, Series>();

  constructor(private readonly server: Server) {
    const { hooks } = server;
    let stops: (() => void)[] = [];
    server.config.watch('latency-monitor-threshold', (thresholdMs) => {
      for (const stop of stops) stop();
      const sample = (event: string, durationNs: number): void => {
        if (durationNs >= thresholdMs * MILLISECOND) this.add(event, Math.floor(durationNs / MILLISECOND));
      };
      if (thresholdMs === 0) return;
      stops = [
        hooks.latencySampled.on(sample),
        hooks.commandCalled.on((_, { flags }, __, durationNs) =>
          sample(flags & Flag.fast ? 'fast-command' : 'command', durationNs),
        ),
      ];
    });
  }

  private add(event: string, latencyMs: number): void {
    const series = this.byEvent.get(event) ?? { samples: [], worstMs: 0 };
    this.byEvent.set(event, series);
    series.worstMs = Math.max(series.worstMs, latencyMs);
    const atSeconds = Math.floor(this.server.host.wallMs() / 1000);
    const last = series.samples.at(-1);
    if (last?.atSeconds === atSeconds) last.latencyMs = Math.max(last.latencyMs, latencyMs);
    else if (series.samples.push({ atSeconds, latencyMs }) > KEPT_SAMPLES) series.samples.shift();
  }
}
