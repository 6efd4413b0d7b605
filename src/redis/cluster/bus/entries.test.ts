import { expect, test } from 'vitest';
import { EntryReader, EntryWriter, OLDEST_AGE_S } from './entries.ts';

function roundTrip(writer, entries) {
  for (const entry of entries) writer.add(...entry);
  const read = [];
  for (const reader = new EntryReader(writer.take()); reader.next();)
    read.push([reader.number, reader.flags, reader.pongAgeS, reader.pingAgeS]);
  return read;
}

test('entries read back as written, on both sides of every limit of the short form', () => {
  const ages = [-OLDEST_AGE_S, -1, 0, 2, 3, 14, 15, 16, 70_000, OLDEST_AGE_S];
  const entries = [1, 65_535, 65_536].flatMap((number) =>
    [1, 1023].flatMap((flags) => ages.flatMap((pong) => ages.map((ping) => [number, flags, pong, ping]))),
  );
  const writer = new EntryWriter();
  for (const some of [entries, entries.slice(0, 2), []]) expect(roundTrip(writer, some)).toEqual(some);
});

test('ages beyond the oldest are cut to it', () => {
  expect(roundTrip(new EntryWriter(), [[1, 1, 2 ** 30, -(2 ** 30)]])).toEqual([
    [1, 1, OLDEST_AGE_S, -OLDEST_AGE_S],
  ]);
});
