/** Later ranks are weighed in bands, so that ten million cost little more than this many. */
const EXACT_RANKS = 100_000;
/** A band is this many times narrower than its rank, and its ranks are equally likely. */
const BAND_NARROWNESS = 1000;
/** A power of two, so that a fraction's part is found without rounding. */
const PARTS = 1024;

/** Draws ranks from 0, where rank k is chosen in proportion to 1 / (k + 1)^exponent. */
export class Zipf {
  /** The weight up to the end of each exact rank, and then of each band. */
  private readonly cumulative: Float64Array;
  /** The first rank of each band, and then `count`. */
  private readonly edges: number[] = [];
  /** Where each equal part of the whole weight begins in `cumulative`, which leaves little to search. */
  private readonly partStarts: Int32Array;

  constructor(
    private readonly count: number,
    exponent: number,
  ) {
    const { edges } = this;
    for (let rank = EXACT_RANKS; rank < count; rank += Math.floor(rank / BAND_NARROWNESS)) edges.push(rank);
    this.cumulative = new Float64Array(exponent === 0 ? 0 : Math.min(count, EXACT_RANKS) + edges.length);
    edges.push(count);
    let total = 0;
    for (let index = 0; index < this.cumulative.length; index++) {
      const [first, end] = [this.firstRankOf(index), this.firstRankOf(index + 1)];
      // Browsers may differ in the last bit of a power; single precision drops it.
      this.cumulative[index] = total += (end - first) * Math.fround(((first + end + 1) / 2) ** -exponent);
    }
    this.partStarts = Int32Array.from({ length: PARTS + 1 }, (_, part) =>
      this.indexAt((part / PARTS) * total, 0, this.cumulative.length - 1),
    );
  }

  /** `fraction` is uniform in [0, 1). */
  rankAt(fraction: number): number {
    const { cumulative } = this;
    if (cumulative.length === 0) return Math.floor(fraction * this.count);
    const target = fraction * cumulative[cumulative.length - 1];
    const part = Math.floor(fraction * PARTS);
    const index = this.indexAt(target, this.partStarts[part], this.partStarts[part + 1]);
    if (index < EXACT_RANKS) return index;
    const [first, end] = [this.firstRankOf(index), this.firstRankOf(index + 1)];
    const share = (target - cumulative[index - 1]) / (cumulative[index] - cumulative[index - 1]);
    return first + Math.floor(share * (end - first));
  }

  /** The first index from `low` to `high` whose cumulative weight is above the target, or else `high`. */
  private indexAt(target: number, low: number, high: number): number {
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.cumulative[middle] > target) high = middle;
      else low = middle + 1;
    }
    return low;
  }

  private firstRankOf(index: number): number {
    return index < EXACT_RANKS ? index : this.edges[index - EXACT_RANKS];
  }
}
