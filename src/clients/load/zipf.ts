/** Draws ranks from 0, where rank k is chosen in proportion to 1 / (k + 1)^exponent. */
export class Zipf {
  private readonly cumulative: Float64Array;

  constructor(
    private readonly count: number,
    exponent: number,
  ) {
    this.cumulative = new Float64Array(exponent === 0 ? 0 : count);
    let total = 0;
    for (let rank = 0; rank < this.cumulative.length; rank++) {
      // Browsers may differ in the last bit of a power; single precision drops it.
      this.cumulative[rank] = total += Math.fround((rank + 1) ** -exponent);
    }
  }

  /** `fraction` is uniform in [0, 1). */
  rankAt(fraction: number): number {
    const { cumulative } = this;
    if (cumulative.length === 0) return Math.floor(fraction * this.count);
    const target = fraction * cumulative[this.count - 1];
    let low = 0;
    for (let high = this.count - 1; low < high;) {
      const middle = (low + high) >> 1;
      if (cumulative[middle] > target) high = middle;
      else low = middle + 1;
    }
    return low;
  }
}
