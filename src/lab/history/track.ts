export interface Timed {
  readonly atMs: number;
}

/** Enough for something that changes only now and then. */
const USUAL_BUDGET = 2000;

/** Items in order of time, within a budget. */
export class Track<T extends Timed> {
  items: T[] = [];

  /** `isEssential` marks what thinning must spare for as long as it can. */
  constructor(
    private readonly budget = USUAL_BUDGET,
    private readonly isEssential?: (item: T) => boolean,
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
    if (items.length > this.budget) this.thin();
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

  /** Drops every other item of the older half, so that detail fades with age and nothing ends abruptly. */
  private thin(): void {
    const { items, isEssential } = this;
    const half = items.length >> 1;
    const survives = (index: number): boolean => index >= half || index % 2 === 0;
    const spared = isEssential ? items.filter((item, index) => survives(index) || isEssential(item)) : items;
    this.items = spared.length < items.length * 0.9 ? spared : items.filter((_, index) => survives(index));
  }
}
