import { SECOND } from '../../sim/time.ts';

/** Redis's histograms are exact to two decimal digits, which takes eight bits. */
const SIGNIFICANT_BITS = 8;

/** How many calls took how long, up to a second. */
export class Histogram {
  count = 0;
  /** By the longest duration that falls in each bucket, in nanoseconds. */
  private readonly counts = new Map<number, number>();
  /** Calls of one command mostly cost the same, so the latest run of them is counted aside. */
  private runBucket = 0;
  private runLength = 0;

  add(durationNs: number): void {
    const bucket = bucketOf(Math.min(durationNs, SECOND) | 0);
    if (bucket !== this.runBucket) {
      this.endRun();
      this.runBucket = bucket;
    }
    this.runLength++;
    this.count++;
  }

  /** How many took at most each bucket's duration, shortest first. */
  cumulative(): [durationNs: number, count: number][] {
    this.endRun();
    let total = 0;
    return [...this.counts]
      .sort(([a], [b]) => a - b)
      .map(([durationNs, count]) => [durationNs, (total += count)]);
  }

  percentileNs(percent: number): number {
    const rank = Math.round((percent / 100) * this.count);
    return this.cumulative().find(([, count]) => count >= rank)?.[0] ?? 0;
  }

  private endRun(): void {
    if (this.runLength > 0)
      this.counts.set(this.runBucket, (this.counts.get(this.runBucket) ?? 0) + this.runLength);
    this.runLength = 0;
  }
}

export function bucketOf(durationNs: number): number {
  return durationNs | ((1 << Math.max(0, 32 - Math.clz32(durationNs) - SIGNIFICANT_BITS)) - 1);
}
