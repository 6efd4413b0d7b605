import { expect, test } from 'vitest';
import { Zipf } from './zipf.ts';

test.each([
  [50, 1.2],
  [100_001, 0.5],
  [2_000_000, 0.8],
])('of %i ranks with exponent %d, each quantile is the one that exact sums give', (count, exponent) => {
  let total = 0;
  const sums = Float64Array.from({ length: count }, (_, rank) => (total += (rank + 1) ** -exponent));
  const zipf = new Zipf(count, exponent);
  for (const fraction of [0, 0.1, 0.5, 0.75, 0.9, 0.99, 1 - 2 ** -32]) {
    const exact = sums.findIndex((sum) => sum > fraction * total);
    expect(Math.abs(zipf.rankAt(fraction) - exact)).toBeLessThanOrEqual(exact < 100_000 ? 0 : 1);
    expect(zipf.rankAt(fraction)).toBeLessThan(count);
  }
});
