import { expect, test } from 'vitest';
import { Random } from '../../sim/random.ts';
import { Dict, scanIndexes } from './dict.ts';

test('agrees with a Map while it grows and shrinks', () => {
  const random = new Random('dict');
  const dict = new Dict<number>();
  const model = new Map<string, number>();
  let disagreements = 0;
  for (let step = 0; step < 60_000; step++) {
    const key = `key:${random.below(2000)}`;
    const isGrowing = Math.floor(step / 15_000) % 2 === 0;
    if (isGrowing && random.below(4) > 0) {
      dict.set(key, step);
      model.set(key, step);
    } else if (model.delete(key)) {
      if (step % 2) dict.delete(key);
      else dict.deleteInOrderAt(dict.indexOf(key));
    }
    const probe = `key:${random.below(2000)}`;
    if (dict.get(probe) !== model.get(probe) || dict.size !== model.size) disagreements++;
  }
  expect(disagreements).toBe(0);
});

test('a scan sees every key that stays, whatever else comes and goes', () => {
  const random = new Random('scan');
  const dict = new Dict<boolean>();
  for (let index = 0; index < 1000; index++) dict.set(`${index % 2 ? 'stays' : 'goes'}:${index}`, true);
  const seen = new Set<string>();
  let cursor = 0;
  do {
    cursor = scanIndexes(dict.size, cursor, 7, (index) => seen.add(dict.keys[index]));
    for (let change = 0; change < 10; change++) dict.delete(`goes:${random.below(500) * 2}`);
    dict.set(`new:${cursor}`, true);
  } while (cursor !== 0);
  expect([...seen].filter((key) => key.startsWith('stays'))).toHaveLength(500);
});
