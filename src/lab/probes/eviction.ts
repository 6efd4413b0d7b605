import type { Census } from '../eviction/census.ts';
import type { Guess } from '../eviction/guess.ts';
import { EvictionRecorder } from '../eviction/recorder.ts';
import { type Scene, sceneAt } from '../eviction/scene.ts';
import type { Hits } from '../eviction/scoreboard.ts';
import type { EvictionWatch } from '../eviction/watch.ts';
import type { History } from '../history/history.ts';
import type { ProbeContext, ProbeGroup } from './probe.ts';

/** What the controls need to know of a server. */
export interface MemoryState {
  node: string;
  /** Undefined while it is down. */
  census: Census | undefined;
  isFrozen: boolean;
  isScanning: boolean;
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

/** Of that node or, if it is not watched, of the first that is. */
function watchOf(history: History, node: string): EvictionWatch | undefined {
  const { watches } = history.recorder(EvictionRecorder);
  return watches.get(watches.has(node) ? node : [...watches.keys()].sort()[0]);
}

export const evictionProbe = {
  fromJournal({ history, nowMs }: ProbeContext, query: { node: string; guess?: Guess }): Scene | undefined {
    const watch = watchOf(history, query.node);
    return watch && sceneAt(history.recorder(EvictionRecorder), watch, nowMs, query.guess);
  },
};

/** Asking this does not slow Auto down for an eviction, as asking for the picture does. */
const maxmemoryProbe = {
  fromJournal({ history, nowMs }: ProbeContext, query: { node: string }): MemoryState | undefined {
    const watch = watchOf(history, query.node);
    const now = watch?.observations.at(nowMs);
    if (!watch || !now) return undefined;
    const isScanning = nowMs < (history.recorder(EvictionRecorder).scans.track.at(nowMs)?.endMs ?? 0);
    return { node: watch.name, census: now.contents?.census, isFrozen: now.isFrozen, isScanning };
  },
};

export const hitsProbe = {
  fromJournal({ history, nowMs }: ProbeContext, { node, of, stepMs, windowMs }: HitRatioQuery): HitRatios {
    const scores = history.recorder(EvictionRecorder).watches.get(node)?.scores;
    const ratio = (fromMs: number, toMs: number): number => {
      const [from, to] = [scores?.at(Math.max(0, fromMs))?.hits, scores?.at(toMs)?.hits];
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
  probes: { eviction: evictionProbe, maxmemory: maxmemoryProbe, hits: hitsProbe },
  recorders: [EvictionRecorder],
} satisfies ProbeGroup;
