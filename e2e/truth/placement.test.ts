import { expect, test } from 'vitest';
import { comparePlacement } from './placement.ts';

// Four seeds in a row add a node, kill one, take one out and change a weight.
test.each([1, 2, 3, 4])('seed %i: the ring and the slots say only what is so', async (seed) => {
  const { checks, mismatches } = await comparePlacement(seed);
  expect(mismatches).toEqual([]);
  expect(checks).toBeGreaterThan(80);
});
