/** Later ranks are weighed in bands, so that ten million cost little more than this many. */
const EXACT_RANKS = 100_000;
/** A band is this many times narrower than its rank, and its ranks are equally likely. */
const BAND_NARROWNESS = 1000;

/** Draws ranks from 0, where rank k is chosen in proportion to 1 / (k + 1)^exponent. */
export class Zipf {
  /** The weight up to the end of each exact rank, and then of each band. */
  private readonly cumulative: Float64Array;
  /** The first rank of each band, and then `count`. */
  private readonly edges: number[] = [];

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
  }

  /** `fraction` is uniform in [0, 1). */
  rankAt(fraction: number): number {
    const { cumulative } = this;
    if (cumulative.length === 0) return Math.floor(fraction * this.count);
    const target = fraction * cumulative[cumulative.length - 1];
    let low = 0;
    for (let high = cumulative.length - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (cumulative[middle] > target) high = middle;
      else low = middle + 1;
    }
    if (low < EXACT_RANKS) return low;
    const [first, end] = [this.firstRankOf(low), this.firstRankOf(low + 1)];
    const share = (target - cumulative[low - 1]) / (cumulative[low] - cumulative[low - 1]);
    return first + Math.floor(share * (end - first));
  }

  private firstRankOf(index: number): number {
    return index < EXACT_RANKS ? index : this.edges[index - EXACT_RANKS];
  }
}
