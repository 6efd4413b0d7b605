import { Track } from '../history/track.ts';

interface Point {
  atMs: number;
  value: number;
}

/**
 * One figure of one member through time, kept where it changes. Old points are thinned, but never its value
 * at a pinned time or its highest value between two of them. So a window between pins is always exact.
 */
export class Series {
  private readonly points: Track<Point>;
  private readonly pinned = new Map<number, number>();
  private readonly peaks: Point[] = [];
  private lastPinMs = -Infinity;
  private value: number;
  private reading = 0;
  private source: unknown;

  constructor(
    budget: number,
    /** Before its first point: 0 for a count, and NaN for a level. */
    private readonly initial: number,
  ) {
    this.points = new Track(budget);
    this.value = initial;
  }

  at(ms: number): number {
    return this.pinned.get(ms) ?? this.points.at(ms)?.value ?? this.initial;
  }

  /** Every value that could be the window's highest. */
  candidatesForPeak(fromMs: number, toMs: number): number[] {
    const peaks = this.peaks.filter(({ atMs }) => atMs > fromMs && atMs <= toMs);
    return [this.at(fromMs), ...[...peaks, ...this.points.between(fromMs, toMs)].map(({ value }) => value)];
  }

  set(atMs: number, value: number): void {
    if (Object.is(value, this.value)) return;
    const point = { atMs, value };
    this.points.add(point);
    this.value = value;
    if (Number.isNaN(value)) return;
    const peak = this.peaks.at(-1);
    if (!peak || (peak.atMs <= this.lastPinMs && atMs > this.lastPinMs)) this.peaks.push(point);
    else if (value > peak.value) this.peaks[this.peaks.length - 1] = point;
  }

  /** A counter that has gone down, or has another source, has started again. The warm-up is left out. */
  count(atMs: number, reading: number, source?: unknown): void {
    const before = source === this.source && reading >= this.reading ? this.reading : 0;
    if (atMs > 0) this.set(atMs, this.value + reading - before);
    this.reading = reading;
    this.source = source;
  }

  pin(atMs: number): void {
    this.pinned.set(atMs, this.value);
    this.lastPinMs = atMs;
  }
}
