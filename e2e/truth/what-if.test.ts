import { expect, test } from 'vitest';
import { compareWhatIf } from './what-if.ts';

test.each(Array.from({ length: 10 }, (_, index) => index + 1))(
  'the figures beneath a what-if are those that a witness finds when it runs alone, on seed %i',
  async (seed) => {
    const { checks, mismatches } = await compareWhatIf(seed);
    expect(mismatches).toEqual([]);
    expect(checks).toBeGreaterThan(0);
  },
);
