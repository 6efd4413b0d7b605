import { expect, test } from 'vitest';
import { imbalanceOf, keyCountsOf } from './placement.ts';
import { schemesFor } from './schemes.ts';
import { rebalancedSlots } from './slot-arcs.ts';
import { evenSlotRanges, SLOT_COUNT } from './slots.ts';

const movedShare = (before, after) =>
  after.owners.filter((owner, key) => owner !== before.owners[key]).length / after.owners.length;
const schemes = schemesFor(Array.from({ length: 10_000 }, (_, index) => `key:${index}`));
const nodes = (count) => Array.from({ length: count }, (_, id) => ({ id, weight: 1 }));
const rangesOf = (arcs, id) =>
  arcs.filter(({ owner }) => owner === id).map(({ from, to }) => [from * SLOT_COUNT, to * SLOT_COUNT - 1]);

test.each([
  ['modulo', 0.75],
  ['ring', 0.25],
  ['slots', 0.25],
])('from three nodes to four, %s moves about %f of the keys', (name, share) => {
  const before = schemes[name].place(nodes(3), 400);
  expect(Math.abs(movedShare(before, schemes[name].place(nodes(4), 400, before)) - share)).toBeLessThan(
    0.025,
  );
});

test('on a ring, keys move only to a new node', () => {
  const [before, after] = [5, 6].map((count) => schemes.ring.place(nodes(count), 20));
  expect(new Set(after.owners.filter((owner, key) => owner !== before.owners[key]))).toEqual(new Set([5]));
});

test('virtual nodes even out a ring, and weights tilt it', () => {
  expect(imbalanceOf(schemes.ring.place(nodes(12), 1))).toBeGreaterThan(2);
  expect(imbalanceOf(schemes.ring.place(nodes(12), 200))).toBeLessThan(1.25);
  const counts = keyCountsOf(
    schemes.ring.place(
      [
        { id: 0, weight: 3 },
        { id: 1, weight: 1 },
      ],
      200,
    ),
  );
  expect(counts.get(0) / 10_000).toBeCloseTo(0.75, 1);
});

test('slots start as redis-cli deals them, and a fourth node takes the lowest of each', () => {
  const three = rebalancedSlots([], nodes(3));
  expect([0, 1, 2].flatMap((id) => rangesOf(three, id))).toEqual(evenSlotRanges(3));
  expect(rangesOf(rebalancedSlots(three, nodes(4)), 3).join(' ')).toBe('0,1364 5461,6826 10923,12287');
});
