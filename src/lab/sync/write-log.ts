import { countUpTo } from '../history/sorted.ts';

const WRITES_KEPT = 50_000;

/** A stretch of a master's stream: the bytes after `from`, up to and including `to`. */
export interface Stretch {
  from: number;
  to: number;
}

/** Consecutive writes, by number. There are none if `count` is 0. */
export interface Writes {
  first: number;
  count: number;
}

/** Where each of a master's writes lies in its stream, so that bytes can be told as numbered writes. */
export class WriteLog {
  private starts: number[] = [];
  private ends: number[] = [];
  private forgottenCount = 0;

  /** Nothing is known of the stream up to `knownFrom`. */
  constructor(
    readonly atMs: number,
    private knownFrom: number,
  ) {}

  add(from: number, to: number): void {
    this.starts.push(from);
    if (this.ends.push(to) < 2 * WRITES_KEPT) return;
    this.knownFrom = this.ends[WRITES_KEPT - 1];
    this.forgottenCount += WRITES_KEPT;
    this.starts = this.starts.slice(WRITES_KEPT);
    this.ends = this.ends.slice(WRITES_KEPT);
  }

  /** Those that lie wholly within it. Undefined if it reaches back before what is known. */
  within({ from, to }: Stretch): Writes | undefined {
    if (from < this.knownFrom) return undefined;
    const before = countUpTo(this.starts, from - 1);
    return { first: this.forgottenCount + before + 1, count: Math.max(0, countUpTo(this.ends, to) - before) };
  }

  /** The first write that ends after that offset, if it is known. */
  after(offset: number): Stretch | undefined {
    const index = countUpTo(this.ends, offset);
    const isKnown = offset >= this.knownFrom && index < this.ends.length;
    return isKnown ? { from: this.starts[index], to: this.ends[index] } : undefined;
  }

  /** Each known write that ends within it, unless there are more than `most`. */
  list({ from, to }: Stretch, most: number): (Stretch & { number: number })[] | undefined {
    const [first, end] = [countUpTo(this.ends, from), countUpTo(this.ends, to)];
    if (end - first > most || Math.max(0, from) < this.knownFrom) return undefined;
    return this.ends.slice(first, end).map((offset, index) => ({
      from: this.starts[first + index],
      to: offset,
      number: this.forgottenCount + first + index + 1,
    }));
  }
}
