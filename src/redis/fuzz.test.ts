import { expect, test } from 'vitest';
import { fuzz } from './testing/fuzz.ts';

test.each(['standalone', 'cluster', 'sentinel'] as const)(
  'no command line makes a %s server throw',
  async (mode) => {
    expect(await fuzz(mode, 1, 1500)).toBeGreaterThan(200);
  },
);
