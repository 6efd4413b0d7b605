import { expect, test } from 'vitest';
import { compareBuiltDeployment } from './built.ts';

test.each([1, 2, 3, 4, 5, 6, 7, 8])(
  'what the lab says of a deployment that was built by hand is what a witness finds, on seed %i',
  async (seed) => {
    expect((await compareBuiltDeployment(seed)).mismatches).toEqual([]);
  },
);
