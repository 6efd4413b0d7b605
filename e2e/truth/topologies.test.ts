import { expect, test } from 'vitest';
import { compareTopology } from './topologies.ts';

test.each(Array.from({ length: 32 }, (_, index) => index + 1))(
  'what the lab says of a deployment is what a witness finds, on seed %i',
  async (seed) => {
    expect((await compareTopology(seed)).mismatches).toEqual([]);
  },
);
