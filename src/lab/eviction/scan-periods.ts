import { nsToMs } from '../../sim/time.ts';
import type { Moments } from '../history/moments.ts';
import { Track } from '../history/track.ts';
import type { Run } from '../run.ts';
import type { Step } from '../scenario/action-schema.ts';
import { planBeats } from './beats.ts';
import type { EvictionWatch, Observation } from './watch.ts';

/** One scan, with each watched server as it was at the start and at the end. */
export interface ScanPeriod {
  atMs: number;
  /** Infinity while it runs. */
  endMs: number;
  /** The first action after its end. */
  untilMs: number;
  before: Map<string, Observation>;
  after: Map<string, Observation>;
}

const SCANS_KEPT = 20;
/** A scan does most of its harm at the start, so Auto plays that part slowly. */
const FLUSH_MS = 2000;
const FLUSH_REAL_MS = 5000;

/** Notes when a load or a kind of the shop's callers starts and stops scanning. */
export class ScanPeriods {
  readonly track = new Track<ScanPeriod>(SCANS_KEPT);
  private readonly streams: Map<string, { rate?: number; scan?: number }>;

  constructor(
    private readonly run: Run,
    private readonly moments: Moments,
    private readonly watches: ReadonlyMap<string, EvictionWatch>,
  ) {
    this.streams = new Map(Object.entries(run.scenario.app?.traffic ?? {}));
  }

  get isOnShow(): boolean {
    return this.track.last?.untilMs === Infinity;
  }

  private get isScanning(): boolean {
    for (const { rate, scan } of this.streams.values()) if (scan === 1 && rate !== 0) return true;
    for (const load of this.run.world.loads.values())
      if (load.options.scan && load.rate > 0 && load.isUp) return true;
    return false;
  }

  onAction(step: Step): void {
    const { last } = this.track;
    if (last && last.endMs < Infinity) last.untilMs = Math.min(last.untilMs, step.at);
    if ('traffic' in step) this.streams.set(step.traffic, { ...this.streams.get(step.traffic), ...step });
    this.check();
  }

  check(): void {
    const { last } = this.track;
    if (this.watches.size === 0 || this.isScanning === (last?.endMs === Infinity)) return;
    const atMs = nsToMs(this.run.nowNs);
    const seen = new Map([...this.watches].map(([name, watch]) => [name, watch.observe()]));
    if (last?.endMs === Infinity) {
      Object.assign(last, { endMs: atMs, after: seen });
      planBeats(this.moments, atMs, 1);
    } else {
      this.track.add({ atMs, endMs: Infinity, untilMs: Infinity, before: seen, after: seen });
      this.moments.stretch(atMs, atMs + FLUSH_MS, FLUSH_REAL_MS, 'eviction');
    }
  }
}
