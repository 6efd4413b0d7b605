import { expect, test } from 'vitest';
import { layOut } from './layout.ts';

const seat = (kind, parent?) => (name) => ({ name, kind, parent });
const SENTINEL_LAB = [
  seat('server')('m1'),
  ...['r1', 'r2'].map(seat('server', 'm1')),
  ...['s1', 's2', 's3'].map(seat('sentinel')),
  seat('client')('shop'),
];

test.each([
  [360, 400],
  [510, 348],
  [920, 400],
])('the Sentinel lab has room for words at %i by %i', (width, height) => {
  expect(['full', 'compact']).toContain(layOut(SENTINEL_LAB, false, { width, height }).density);
});

test.each([6, 30, 100, 300, 1000])(
  'a cluster of %i nodes stays on the stage, and no card covers another',
  (count) => {
    const seats = Array.from({ length: count }, (_, index) =>
      seat('server', index % 2 ? `n${index - 1}` : undefined)(`n${index}`),
    );
    const { centres, card } = layOut(seats, true, { width: 920, height: 400 });
    const points = [...centres.values()];
    const isOff = ({ x, y }) =>
      Math.abs(x - 460) > 460 - card.width / 2 || Math.abs(y - 200) > 200 - card.height / 2;
    const covers = (a) =>
      points.some((b) => a !== b && Math.abs(a.x - b.x) < card.width && Math.abs(a.y - b.y) < card.height);
    expect([points.length, points.filter(isOff), points.filter(covers)]).toEqual([count, [], []]);
  },
);
