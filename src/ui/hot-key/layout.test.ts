import { expect, test } from 'vitest';
import { layOut, pack } from './layout.ts';

const queueOf = (length) => ({ length, otherPlaces: [], passed: 7, bystander: undefined });

test.each([0, 1, 100, 5000])('a queue of %i stays on its road', (length) => {
  const { road } = layOut({ width: 1200, height: 400, em: 15 }, 3, 1).lanes[1];
  expect(pack(queueOf(length), road, 15).tailX).toBeGreaterThanOrEqual(road.x);
});

test.each([0, 1, 200])('a box %i px wide, with no room for a road, is still packed', (width) => {
  for (const { road } of layOut({ width, height: width, em: 15 }, 3, 1).lanes)
    for (const length of [0, 100]) expect(pack(queueOf(length), road, 15).radius).toBeGreaterThanOrEqual(0);
});
