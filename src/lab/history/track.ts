export interface Timed {
  readonly atMs: number;
}

/** Enough for something that changes only now and then. */
const USUAL_BUDGET = 2000;
/** How many of its items a track drops each time that it is over its budget. */
const THINNED_SHARE = 0.1;

/** Items in order of time, within a budget. */
export class Track<T extends Timed> {
  items: T[] = [];

  /**
   * `isEssential` marks what thinning must spare for as long as it can. With `detailMs`, a track that fills slowly
   * is thinned once its newer half covers that long, so that it does not go on growing for hours.
   */
  constructor(
    private readonly budget = USUAL_BUDGET,
    private readonly isEssential?: (item: T) => boolean,
    private readonly detailMs = Infinity,
  ) {}

  get last(): T | undefined {
    return this.items.at(-1);
  }

  add(item: T): void {
    const { items } = this;
    // A busy process sends from a moment that the world has yet to reach.
    if (items.length > 0 && items[items.length - 1].atMs > item.atMs)
      items.splice(this.countUpTo(item.atMs), 0, item);
    else items.push(item);
    const hasEnough =
      items.length > USUAL_BUDGET && item.atMs - items[items.length >> 1].atMs > this.detailMs;
    if (items.length > this.budget || hasEnough) this.thin();
  }

  /** How many items lie at or before that time. */
  countUpTo(ms: number): number {
    let low = 0;
    for (let high = this.items.length; low < high;) {
      const middle = (low + high) >> 1;
      if (this.items[middle].atMs <= ms) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The latest at or before that time. */
  at(ms: number): T | undefined {
    return this.items[this.countUpTo(ms) - 1];
  }

  /** The first after that time. */
  after(ms: number): T | undefined {
    return this.items[this.countUpTo(ms)];
  }

  /** After `fromMs` and up to `toMs`; the latest ones, if there are more than `most`. */
  between(fromMs: number, toMs: number, most = Infinity): T[] {
    const end = this.countUpTo(toMs);
    return this.items.slice(Math.max(this.countUpTo(fromMs), end - most), end);
  }

  /**
   * Drops those items of the older half that leave the smallest gaps for their age, and never two in a row.
   * So detail fades with age, and yet no stretch of a long run is left with nothing.
   */
  private thin(): void {
    const { items, isEssential } = this;
    const latestMs = items[items.length - 1].atMs;
    const candidates: { index: number; isSpared: boolean; gapForAge: number }[] = [];
    for (let index = 1; index < items.length >> 1; index += 2) {
      const [fromMs, toMs] = [items[index - 1].atMs, items[index + 1].atMs];
      const isSpared = isEssential?.(items[index]) ?? false;
      candidates.push({ index, isSpared, gapForAge: (toMs - fromMs) / (latestMs - toMs + 1) });
    }
    candidates.sort((a, b) => Number(a.isSpared) - Number(b.isSpared) || a.gapForAge - b.gapForAge);
    const dropCount = Math.ceil(items.length * THINNED_SHARE);
    const dropped = new Set(candidates.slice(0, dropCount).map(({ index }) => index));
    this.items = items.filter((_, index) => !dropped.has(index));
  }
}
