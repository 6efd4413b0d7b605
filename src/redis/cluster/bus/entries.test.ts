import { expect, test } from 'vitest';
import { lengthOf, LONG_WORDS, NEVER_AGE_S, readEntry, writeEntry } from './entries.ts';

test('entries read back as written, on both sides of every limit of the short form', () => {
  const ages = [-70_000, -1, 0, 7, 8, 63, 64, 70_000, NEVER_AGE_S];
  const entries = [1, 4095, 4096, 70_000].flatMap((number) =>
    [1, 2047].flatMap((flags) => ages.flatMap((pong) => ages.map((ping) => [number, flags, pong, ping]))),
  );
  const words = new Int32Array(entries.length * LONG_WORDS);
  const end = entries.reduce((at, entry) => writeEntry(words, at, ...entry), 0);
  const read = [];
  for (let at = 0; at < end; at += lengthOf(words[at])) {
    const entry = readEntry(words, at);
    read.push([entry.number, entry.flags, entry.pongAgeS, entry.pingAgeS]);
  }
  expect(read).toEqual(entries);
});
