import { expect, test } from 'vitest';
import { layOut, pack } from './layout.ts';

const lanesIn = (rows, jammed) => rows.map((row) => ({ row, isJammed: row === jammed }));
const queueOf = (length) => ({ length, otherPlaces: [], passed: 7, bystander: undefined });

test.each([0, 1, 100, 5000])('a queue of %i stays on its road', (length) => {
  const { road } = layOut({ width: 1200, height: 400, em: 15 }, 3, lanesIn([0, 1, 2], 1)).lanes[1];
  expect(pack(queueOf(length), road, 15).tailX).toBeGreaterThanOrEqual(road.x);
});

test.each([0, 1, 200])('a box %i px wide, with no room for a road, is still packed', (width) => {
  for (const { road } of layOut({ width, height: width, em: 15 }, 3, lanesIn([0, 1, 2], 1)).lanes)
    for (const length of [0, 100]) expect(pack(queueOf(length), road, 15).radius).toBeGreaterThanOrEqual(0);
});

test.each([1200, 370])(
  'at %i px, cards stay where they are as a queue, a shard and replicas appear',
  (width) => {
    const centresOf = (rows, jammed) =>
      layOut({ width, height: 420, em: 15 }, 6, lanesIn(rows, jammed))
        .lanes.filter((_, index) => [0, 2, 4].includes(rows[index]))
        .map(({ card }) => Math.round(card.y + card.height / 2));
    expect(centresOf([0, 2, 4, 5], 2)).toEqual(centresOf([0, 2, 4]));
    expect(centresOf([0, 1, 2, 3, 4, 5])).toEqual(centresOf([0, 2, 4]));
  },
);
