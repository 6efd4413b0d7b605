import { expect, test } from 'vitest';
import { compareWatchedKey } from './watched-key.ts';

test('each card’s value and word are what a witness finds', async () => {
  const seen = new Set<string>();
  for (let seed = 1; seed <= 16; seed++) {
    const { mismatches, standings } = await compareWatchedKey(seed);
    expect.soft(mismatches, `seed ${seed}`).toEqual([]);
    for (const standing of standings) seen.add(standing);
  }
  expect([...seen]).toEqual(expect.arrayContaining(['copied', 'behind', 'stranded', 'lost']));
});
