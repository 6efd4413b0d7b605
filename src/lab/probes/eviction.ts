import type { Census } from '../eviction/census.ts';
import { ScanReads } from '../eviction/scans.ts';
import type { Hits } from '../eviction/scoreboard.ts';
import { type Evicted, EvictionWatch, type Observation } from '../eviction/watch.ts';
import type { Run } from '../run.ts';
import type { ProbeContext, ProbeGroup } from './probe.ts';

/** `calm` is a server under a limit that is evicting nothing just now, however full it is. */
export type MemoryCondition = 'down' | 'unlimited' | 'replica' | 'outOfMemory' | 'evicting' | 'calm';

export interface EvictionStory extends Pick<Observation, 'census' | 'isFrozen' | 'misreadCount'> {
  node: string;
  condition: MemoryCondition;
  /** The latest, with the others of the same instant, in order. None unless it describes the server as it is. */
  evictions: Evicted[];
  /** How many of that instant come before these, when there are too many to list. */
  skippedCount: number;
  /** When the one before those was or, with none, the one before the playhead. */
  previousMs: number | undefined;
}

export interface HitRatioQuery {
  node: string;
  /** The server's own hits, or an ideal cache's. */
  of: Exclude<keyof Hits, 'reads'>;
  stepMs: number;
  /** Each point covers this long. */
  windowMs: number;
}

/** A ratio of no reads is NaN. */
export interface HitRatios {
  points: [atMs: number, ratio: number][];
  /** Over the window that ends at the playhead, and since time 0. */
  recent: number;
  overall: number;
}

const MOST_WATCHED = 12;
const OBSERVATION_MS = 200;
const MOST_AT_ONCE = 100;
/** An older eviction says little of the keys that are there now. */
const CURRENT_MS = 1000;
/** Less than the clock's step. */
const INSTANT_MS = 1e-7;

/** Watches the first few servers that have a `maxmemory`. */
export class EvictionRecorder {
  readonly watches = new Map<string, EvictionWatch>();
  private observedMs = -Infinity;

  constructor({ world, scheduler, acted }: Run) {
    const { watches } = this;
    const scans = new ScanReads(world);
    world.serverCreated.on((node, server) => {
      if (node.isSentinel) return;
      const onLimit = (limit: number): void => {
        if (limit > 0 && watches.size < MOST_WATCHED && !watches.has(node.name))
          watches.set(node.name, new EvictionWatch(scheduler, scans));
        watches.get(node.name)?.attach(node, server);
      };
      server.hooks.started.on(() => server.config.watch('maxmemory', onLimit));
    });
    // What the user does shows at once, even while time stands still.
    world.operator.answered.on(({ node }) => watches.get(node)?.observe());
    world.simulation.exited.on(({ name }) => watches.get(name)?.observe());
    acted.on((step) => 'run' in step || this.observeAll());
  }

  sample(atMs: number): void {
    if (atMs - this.observedMs < OBSERVATION_MS) return;
    this.observedMs = atMs;
    this.observeAll();
  }

  private observeAll(): void {
    for (const watch of this.watches.values()) watch.observe();
  }
}

/** Of that node or, if it is not watched, of the first that is. */
export const evictionProbe = {
  fromJournal({ history, nowMs }: ProbeContext, query: { node: string }): EvictionStory | undefined {
    const { watches } = history.recorder(EvictionRecorder);
    const node = watches.has(query.node) ? query.node : [...watches.keys()].sort()[0];
    const watch = watches.get(node);
    const observation = watch?.observations.at(nowMs);
    if (!watch || !observation) return undefined;
    const { census, isFrozen, misreadCount, generation, lastEvictionMs = -Infinity, atMs } = observation;
    const latestMs = watch.evictions.at(nowMs)?.atMs ?? -Infinity;
    const isRecent = nowMs - latestMs <= CURRENT_MS;
    const burst = (isRecent ? watch.evictions.between(latestMs - INSTANT_MS, nowMs) : []).filter(
      (each) => each.generation === generation,
    );
    // Far in the past, the evictions of that moment may have been thinned away.
    const wasThinned = lastEvictionMs > latestMs && atMs - lastEvictionMs <= CURRENT_MS;
    const condition = conditionOf(census, burst.length > 0 || wasThinned);
    const evictions = condition === 'evicting' ? burst.slice(-MOST_AT_ONCE) : [];
    return {
      node,
      condition,
      census,
      isFrozen,
      misreadCount,
      evictions,
      skippedCount: evictions.length > 0 ? burst.length - evictions.length : 0,
      previousMs: watch.evictions.at((evictions[0]?.atMs ?? nowMs) - INSTANT_MS)?.atMs,
    };
  },
};

function conditionOf(census: Census | undefined, isEvicting: boolean): MemoryCondition {
  if (!census) return 'down';
  if (census.maxBytes === 0) return 'unlimited';
  if (census.ignoresLimit) return 'replica';
  return census.isOutOfMemory ? 'outOfMemory' : isEvicting ? 'evicting' : 'calm';
}

export const hitsProbe = {
  fromJournal({ history, nowMs }: ProbeContext, { node, of, stepMs, windowMs }: HitRatioQuery): HitRatios {
    const observations = history.recorder(EvictionRecorder).watches.get(node)?.observations;
    const ratio = (fromMs: number, toMs: number): number => {
      const [from, to] = [observations?.at(Math.max(0, fromMs))?.hits, observations?.at(toMs)?.hits];
      return to ? (to[of] - (from?.[of] ?? 0)) / (to.reads - (from?.reads ?? 0)) : NaN;
    };
    const ends = Array.from({ length: Math.ceil(nowMs / stepMs) }, (_, index) =>
      Math.min(nowMs, (index + 1) * stepMs),
    );
    return {
      points: ends.map((atMs) => [atMs, ratio(atMs - windowMs, atMs)]),
      recent: ratio(nowMs - windowMs, nowMs),
      overall: ratio(0, nowMs),
    };
  },
};

export const EVICTION_PROBES = {
  probes: { eviction: evictionProbe, hits: hitsProbe },
  recorders: [EvictionRecorder],
} satisfies ProbeGroup;
