import { expect, test } from 'vitest';
import { compareWatchedKey } from './watched-key.ts';

test('each card’s value and word, and the conclusion, are what a witness finds', async () => {
  const seen = new Set<string>();
  for (let seed = 1; seed <= 16; seed++) {
    const { mismatches, standings, conclusions } = await compareWatchedKey(seed);
    expect.soft(mismatches, `seed ${seed}`).toEqual([]);
    for (const each of [...standings, ...conclusions]) seen.add(each);
  }
  expect([...seen]).toEqual(
    expect.arrayContaining(['copied', 'behind', 'stranded', 'only', 'lost', 'twoMasters', 'over']),
  );
});
