import { expect, test } from 'vitest';
import { compareGossip } from './gossip.ts';

test.each(Array.from({ length: 4 }, (_, index) => index + 1))(
  'seed %i: the Gossip picture says only what is so',
  async (seed) => {
    const { checks, mismatches } = await compareGossip(seed);
    expect(mismatches).toEqual([]);
    expect(checks).toBeGreaterThan(20);
  },
);
