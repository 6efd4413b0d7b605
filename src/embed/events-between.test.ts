import { expect, test } from 'vitest';
import { eventsBetween } from './events-between.ts';

const at = (nowMs, ...times) => ({ nowMs, events: times.map((atMs) => ({ atMs })) });

test.each([
  ['time passes', at(1, 1), at(5, 1, 3, 5, 9), [3, 5]],
  ['nothing changes', at(5, 1, 5), at(5, 1, 5), []],
  ['an action pushes the oldest event out of the frame', at(5, 1, 5), at(5, 5, 5), [5]],
  ['an action in the past replaces a longer future', at(2, 1, 7, 8), at(2, 1, 2), [2]],
  ['the playhead goes back', at(5, 1, 5), at(1, 1, 5), []],
])('the events that a widget tells when %s', (_, before, after, expected) =>
  expect(eventsBetween(before, after).map(({ atMs }) => atMs)).toEqual(expected),
);
