import { expect, test } from 'vitest';
import { compareCachePictures } from './cache-pictures.ts';

test.each(Array.from({ length: 10 }, (_, index) => index + 1))(
  'seed %i: the pictures of the cache show only what happened',
  async (seed) => {
    const { checks, mismatches } = await compareCachePictures(seed);
    expect(mismatches).toEqual([]);
    expect(checks).toBeGreaterThan(100);
  },
);
