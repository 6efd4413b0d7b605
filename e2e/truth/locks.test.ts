import { expect, test } from 'vitest';
import { compareLockLab } from './locks.ts';

test.each(Array.from({ length: 12 }, (_, index) => index + 1))(
  'seed %i: the lock lab says only what is so',
  async (seed) => {
    const { checks, mismatches } = await compareLockLab(seed);
    expect(mismatches).toEqual([]);
    expect(checks).toBeGreaterThan(20);
  },
);
