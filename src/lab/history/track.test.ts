import { expect, test } from 'vitest';
import { Track } from './track.ts';

const HOUR_MS = 3_600_000;

function sampled(budget, everyMs, isEssential?, detailMs?) {
  const track = new Track(budget, isEssential, detailMs);
  for (let atMs = 0; atMs <= HOUR_MS; atMs += everyMs) track.add({ atMs });
  return track;
}

test.each([
  [600, 200],
  [3000, 100],
  [8000, 100],
])(
  'with a budget of %i, every moment of an hour has a sample that is near for its age',
  (budget, everyMs) => {
    const track = sampled(budget, everyMs);
    expect(track.items.length).toBeLessThanOrEqual(budget);
    for (let ms = 0; ms < HOUR_MS; ms += 1000)
      expect(ms - track.at(ms).atMs).toBeLessThanOrEqual(0.05 * (HOUR_MS - ms));
  },
);

test('essential items are the last to go, and the budget holds even if all are essential', () => {
  const isOnTheMinute = ({ atMs }) => atMs % 60_000 === 0;
  expect(sampled(600, 200, isOnTheMinute).items.filter(isOnTheMinute)).toHaveLength(61);
  expect(sampled(6, 60_000, isOnTheMinute).items).toHaveLength(6);
});

test('a track that fills slowly stops growing, and keeps its latest minutes whole', () => {
  const track = sampled(100_000, 100, undefined, 300_000);
  expect(track.items.length).toBeLessThanOrEqual(6002);
  expect(track.between(HOUR_MS - 270_000, HOUR_MS)).toHaveLength(2700);
});
