import type { Bytes } from '../../sim/bytes.ts';
import type { Reply } from '../../redis/protocol/reply.ts';

export const NO_COUNTS = {
  /** Visits that have ended, one way or another. */
  visits: 0,
  errors: 0,
  stale: 0,
  fallbacks: 0,
  blocked: 0,
  /** Visits and their retries, as they reached an app server. */
  attempts: 0,
  localHits: 0,
  hits: 0,
  misses: 0,
  /** Ids that a filter stopped, and absent ones that it let by. */
  filtered: 0,
  falsePositives: 0,
  commands: 0,
  queries: 0,
  hotQueries: 0,
  wasted: 0,
  collapses: 0,
};

export type Counts = typeof NO_COUNTS;

/** One kind of command from one part of the application, with its latest instance. */
export interface Sending {
  count: number;
  args: readonly Bytes[];
  reply: Reply;
}

/** A bucket ends 9% above the one before, from a microsecond to over an hour. */
const BUCKETS_PER_DOUBLING = 8;
const BUCKET_COUNT = 32 * BUCKETS_PER_DOUBLING;

/** What observers know of the application. Its programs only ever add to it. */
export class Tally {
  readonly counts = { ...NO_COUNTS };
  /** How many visits took how long. */
  readonly latencies = new Uint32Array(BUCKET_COUNT);
  /** By sender, then by command. */
  readonly sendings = new Map<string, Map<Bytes, Sending>>();

  addLatency(ns: number): void {
    const bucket = Math.round(Math.fround(Math.log2(Math.max(1, ns / 1000))) * BUCKETS_PER_DOUBLING);
    this.latencies[Math.min(BUCKET_COUNT - 1, bucket)]++;
  }

  sendingsOf(sender: string): Map<Bytes, Sending> {
    const sendings = this.sendings.get(sender) ?? new Map<Bytes, Sending>();
    this.sendings.set(sender, sendings);
    return sendings;
  }
}

/** The latency that this share of the visits between two copies of `latencies` stayed within. */
export function percentileMs(share: number, before: Uint32Array, after: Uint32Array): number | undefined {
  let left = share * after.reduce((sum, count, bucket) => sum + count - before[bucket], 0);
  if (left === 0) return undefined;
  const bucket = after.findIndex((count, index) => (left -= count - before[index]) <= 0);
  return Math.fround(2 ** (bucket / BUCKETS_PER_DOUBLING)) / 1000;
}
