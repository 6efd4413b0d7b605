import { expect, test } from 'vitest';
import { compareCacheLab } from './cache.ts';

test.each(Array.from({ length: 12 }, (_, index) => index + 1))(
  'seed %i: the cache lab says only what is so',
  async (seed) => {
    const { checks, mismatches } = await compareCacheLab(seed);
    expect(mismatches).toEqual([]);
    expect(checks).toBeGreaterThan(20);
  },
);
