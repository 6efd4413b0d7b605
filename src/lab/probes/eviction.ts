import type { Bytes } from '../../sim/bytes.ts';
import { nsToMs } from '../../sim/time.ts';
import { keyOf } from '../../clients/app/cache-aside.ts';
import { type Hits, Scoreboard } from '../eviction/scoreboard.ts';
import { type Census, type Evicted, EvictionWatch } from '../eviction/watch.ts';
import type { Run } from '../run.ts';
import type { ProbeContext } from './probe.ts';

export interface EvictionStory {
  node: string;
  census: Census;
  /** The latest, with the others of the same instant, in order. */
  evictions: Evicted[];
  /** How many of that instant come before these, when there are too many to list. */
  skippedCount: number;
  /** When the one before those was. */
  previousMs: number | undefined;
}

export interface HitsQuery {
  node: string;
  stepMs: number;
}

const MOST_WATCHED = 12;
const CENSUS_MS = 200;
const MOST_AT_ONCE = 100;

/** Watches the first few servers that have a `maxmemory`. */
export class EvictionRecorder {
  readonly watches = new Map<string, EvictionWatch>();
  private countedMs = -Infinity;

  constructor({ world, scheduler }: Run) {
    const scanned = new Set<Bytes>();
    world.app?.loadBalancer.arrived.on(
      ({ id, isScan }) => isScan && this.watches.size > 0 && scanned.add(keyOf(id)),
    );
    world.serverCreated.on((node, server) => {
      if (node.isSentinel) return;
      const onLimit = (limit: number): void => {
        if (limit > 0 && this.watches.size < MOST_WATCHED && !this.watches.has(node.name))
          this.watches.set(node.name, new EvictionWatch(node, new Scoreboard(scanned)));
        this.watches.get(node.name)?.attach(server);
      };
      server.hooks.started.on(() => server.config.watch('maxmemory', onLimit));
    });
    // A slider should not spring back while it waits for the next census.
    world.operator.answered.on(({ action }) =>
      this.watches.get(action.node)?.takeCensus(nsToMs(scheduler.nowNs)),
    );
  }

  sample(atMs: number): void {
    if (atMs - this.countedMs < CENSUS_MS) return;
    this.countedMs = atMs;
    for (const watch of this.watches.values()) watch.takeCensus(atMs);
  }
}

/** Of that node or, if it is not watched, of the first that is. */
export const evictionProbe = {
  fromJournal({ history, nowMs }: ProbeContext, query: { node: string }): EvictionStory | undefined {
    const { watches } = history.recorder(EvictionRecorder);
    const node = watches.has(query.node) ? query.node : [...watches.keys()].sort()[0];
    const watch = watches.get(node);
    const census = watch?.censuses.at(nowMs);
    if (!watch || !census) return undefined;
    const justBeforeMs = (watch.evictions.at(nowMs)?.atMs ?? 0) - 1e-7;
    const burst = watch.evictions.between(justBeforeMs, nowMs);
    return {
      node,
      census,
      evictions: burst.slice(-MOST_AT_ONCE),
      skippedCount: Math.max(0, burst.length - MOST_AT_ONCE),
      previousMs: watch.evictions.at(justBeforeMs)?.atMs,
    };
  },
};

/** Running totals at each step, and at the playhead. */
export const hitsProbe = {
  fromJournal({ history, nowMs }: ProbeContext, { node, stepMs }: HitsQuery): (Hits & { atMs: number })[] {
    const censuses = history.recorder(EvictionRecorder).watches.get(node)?.censuses;
    const times = Array.from({ length: Math.ceil(nowMs / stepMs) + 1 }, (_, index) =>
      Math.min(nowMs, index * stepMs),
    );
    const found = new Set(times.flatMap((ms) => censuses?.at(ms) ?? []));
    return [...found].map(({ atMs, hits }) => ({ atMs, ...hits }));
  },
};
