import { expect, test } from 'vitest';
import { compareHotKey } from './hot-key.ts';

test.each(Array.from({ length: 12 }, (_, index) => index + 1))(
  'seed %i: the hot key picture says only what is so',
  async (seed) => {
    const { checks, mismatches } = await compareHotKey(seed);
    expect(mismatches).toEqual([]);
    expect(checks).toBeGreaterThan(20);
  },
);
