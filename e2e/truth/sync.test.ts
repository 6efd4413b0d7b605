import { expect, test } from 'vitest';
import { compareSync } from './sync.ts';

test.each(Array.from({ length: 12 }, (_, index) => index + 1))(
  'seed %i: the sync picture says only what is so',
  async (seed) => {
    const { checks, mismatches } = await compareSync(seed);
    expect(mismatches).toEqual([]);
    expect(checks).toBeGreaterThan(20);
  },
);
