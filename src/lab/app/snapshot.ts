import { type CommandUsage, type Counts, NO_COUNTS, percentileMs } from '../../clients/app/tally.ts';

export interface DatabaseState {
  isUp: boolean;
  running: number;
  waiting: number;
  /** Of those two, how many have lost their caller. */
  abandoned: number;
  /** Ordinary queries a second. */
  capacity: number;
  restartsAtMs: number | undefined;
}

/** The application at one instant. Counts are running totals, so a stretch of the run is a subtraction. */
export interface Snapshot {
  atMs: number;
  counts: Counts;
  latencies: Uint32Array;
  /** The highest since the snapshot before. */
  peakQueries: number;
  peakQueue: number;
  database: DatabaseState;
  /** What keys and values take, on all the data nodes that are running. */
  memoryBytes: number;
  /** Thread time so far, by data node, through its restarts. */
  busyMs: Map<string, number>;
  /** What the hot item's key has left to live: Infinity without a TTL, and undefined if no master has it. */
  hotTtlMs: number | undefined;
  commands: [sender: string, CommandUsage][];
}

/** What a stretch of the run came to. A ratio of nothing is NaN. */
export interface AppFigures extends Counts {
  spanMs: number;
  /** Callers whose visit had not ended when the stretch did. */
  waiting: number;
  /** Reads answered by a local cache or by Redis, of all that were looked up. */
  hitRatio: number;
  /** Of the absent ids that filters ruled on, the share that got by. */
  falsePositiveRate: number;
  /** Queries a second that reached the database, over its busiest sampling interval. */
  peakQueries: number;
  peakQueue: number;
  /** Simulated, from a visit's start to its answer or its failure. */
  p50Ms: number;
  p99Ms: number;
  memoryBytes: number;
  /** The share of its thread that the busiest data node used. */
  busiestShare: number;
}

const COUNT_NAMES = Object.keys(NO_COUNTS) as (keyof Counts)[];

/** From the first of these snapshots to the last. */
export function figuresOver(snapshots: readonly Snapshot[]): AppFigures {
  const [first, ...later] = snapshots;
  const last = later.at(-1) ?? first;
  const counts = Object.fromEntries(
    COUNT_NAMES.map((name) => [name, last.counts[name] - first.counts[name]]),
  ) as Counts;
  const spanMs = last.atMs - first.atMs;
  const { localHits, hits, misses, falsePositives, filtered, falseNegatives, queries } = counts;
  return {
    ...counts,
    spanMs,
    waiting: last.counts.callers - last.counts.visits,
    hitRatio: (localHits + hits) / (localHits + hits + misses),
    falsePositiveRate: falsePositives / (falsePositives + filtered - falseNegatives),
    // A stretch may be too short to hold a whole sampling interval.
    peakQueries: Math.max(spanMs && (queries * 1000) / spanMs, ...later.map((each) => each.peakQueries)),
    peakQueue: Math.max(first.database.waiting, ...later.map((each) => each.peakQueue)),
    p50Ms: percentileMs(0.5, first.latencies, last.latencies) ?? NaN,
    p99Ms: percentileMs(0.99, first.latencies, last.latencies) ?? NaN,
    memoryBytes: last.memoryBytes,
    busiestShare: Math.max(0, ...busySharesOf(first, last).values()),
  };
}

export function busySharesOf(first: Snapshot, last: Snapshot): Map<string, number> {
  const shareOf = (name: string, busyMs: number): number =>
    Math.min(1, (busyMs - (first.busyMs.get(name) ?? 0)) / (last.atMs - first.atMs || 1));
  return new Map([...last.busyMs].map(([name, busyMs]) => [name, shareOf(name, busyMs)]));
}
