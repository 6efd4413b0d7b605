import { expect, test } from 'vitest';
import { limitsMemory } from './limits-memory.ts';

test.each([
  [undefined, false],
  [0, false],
  ['0', false],
  ['0mb', false],
  ['2mb', true],
  [2_000_000, true],
])('a maxmemory of %j is a limit: %s', (maxmemory, isLimit) => {
  const config = { maxmemory };
  expect(limitsMemory({ topology: { config } })).toBe(isLimit);
  expect(limitsMemory({ topology: { nodes: { m1: { config } } } })).toBe(isLimit);
});
