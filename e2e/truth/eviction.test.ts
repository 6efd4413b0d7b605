import { expect, test } from 'vitest';
import { compareEvictionLab } from './eviction.ts';

test.each(Array.from({ length: 12 }, (_, index) => index + 1))(
  'seed %i: the eviction lab says only what is so',
  async (seed) => {
    const { checks, mismatches } = await compareEvictionLab(seed);
    expect(mismatches).toEqual([]);
    expect(checks).toBeGreaterThan(20);
  },
);
