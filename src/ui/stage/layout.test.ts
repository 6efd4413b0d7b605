import { expect, test } from 'vitest';
import { sidesOf } from './geometry.ts';
import { layOut } from './layout.ts';

const occupant = (kind, shard?) => (name) => ({ name, kind, shard, beganAsReplica: false });
const SENTINEL_LAB = [
  occupant('server', 0)('m1'),
  ...['r1', 'r2'].map(occupant('server', 0)),
  ...['s1', 's2', 's3'].map(occupant('sentinel')),
  occupant('client')('shop'),
];

test.each([
  [360, 400],
  [510, 348],
  [920, 400],
])('the Sentinel lab has room for words at %i by %i', (width, height) => {
  expect(['full', 'compact']).toContain(layOut(SENTINEL_LAB, false, { width, height }).density);
});

test.each([
  [360, 400],
  [510, 348],
  [690, 300],
  [920, 400],
  [1400, 700],
])(
  'at %i by %i, a level line parts the master and its client from the rest, and a hot key moves nobody',
  (width, height) => {
    const layout = layOut(SENTINEL_LAB, false, { width, height });
    const y = (layout.centres.get('m1')!.y + layout.centres.get('r1')!.y) / 2;
    expect(sidesOf(layout, { x: 0, y }, { x: width, y })[0].sort()).toEqual(['m1', 'shop']);
    const heated = layOut([...SENTINEL_LAB, occupant('client')('hot1')], false, { width, height });
    for (const name of ['m1', 'r1', 'r2', 's1'])
      expect(heated.centres.get(name)).toEqual(layout.centres.get(name));
  },
);

test.each([6, 30, 100, 300, 1000])(
  'a cluster of %i nodes stays on the stage, and no card covers another',
  (count) => {
    const occupants = Array.from({ length: count }, (_, index) =>
      occupant('server', Math.floor(index / 2))(`n${index}`),
    );
    const { centres, card } = layOut(occupants, true, { width: 920, height: 400 });
    const points = [...centres.values()];
    const isOff = ({ x, y }) =>
      Math.abs(x - 460) > 460 - card.width / 2 || Math.abs(y - 200) > 200 - card.height / 2;
    const covers = (a) =>
      points.some((b) => a !== b && Math.abs(a.x - b.x) < card.width && Math.abs(a.y - b.y) < card.height);
    expect([points.length, points.filter(isOff), points.filter(covers)]).toEqual([count, [], []]);
  },
);

test('a server stands in the column of its shard, whenever it was launched', () => {
  const shards = { m1: 0, m2: 1, m3: 2, r1: 0, n1: 2, n2: 1 };
  const occupants = Object.entries(shards).map(([name, shard]) => occupant('server', shard)(name));
  const { centres } = layOut(occupants, true, { width: 920, height: 400 });
  const columnsOf = (...names) => names.map((name) => centres.get(name)!.x);
  expect(columnsOf('r1', 'n2', 'n1')).toEqual(columnsOf('m1', 'm2', 'm3'));
});
