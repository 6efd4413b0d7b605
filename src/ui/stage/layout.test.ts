import { expect, test } from 'vitest';
import { sidesOf } from './geometry.ts';
import { layoutOf, placeAll } from './layout.ts';
import { resized } from './use-resize.ts';

const occupant = (kind, shard?) => (name) => ({ name, kind, shard, beganAsReplica: false });
const SENTINEL_LAB = [
  occupant('server', 0)('m1'),
  ...['r1', 'r2'].map(occupant('server', 0)),
  ...['s1', 's2', 's3'].map(occupant('sentinel')),
  occupant('client')('shop'),
];

function layOut(occupants, width, height, needs = {}) {
  const room = { left: 0, top: 0, width, height, em: 14 };
  const all = { isCluster: false, hasFigures: false, hasTags: false, ...needs };
  return layoutOf(occupants, placeAll(occupants, room, all), room);
}

test.each([
  [360, 340],
  [510, 270],
  [608, 250],
  [920, 320],
])('the Sentinel lab has room for words in %i by %i', (width, height) => {
  expect(['full', 'compact']).toContain(layOut(SENTINEL_LAB, width, height).density);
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
    const layout = layOut(SENTINEL_LAB, width, height);
    const y = (layout.places.get('m1')!.y + layout.places.get('r1')!.y) / 2;
    expect(sidesOf(layout, { x: 0, y }, { x: width, y })[0].sort()).toEqual(['m1', 'shop']);
    const heated = layOut([...SENTINEL_LAB, occupant('client')('hot1')], width, height);
    for (const name of ['m1', 'r1', 'r2', 's1'])
      expect(heated.places.get(name)).toEqual(layout.places.get(name));
  },
);

test.each([6, 9, 18, 30, 100, 300, 1000])(
  'a cluster of %i nodes stays on the stage, and no card covers another',
  (count) => {
    const occupants = [
      ...Array.from({ length: count }, (_, index) => occupant('server', Math.floor(index / 2))(`n${index}`)),
      ...['shop', 'hot1'].map(occupant('client')),
    ];
    for (const [width, height] of [
      [920, 400],
      [360, 380],
    ]) {
      const places = [...layOut(occupants, width, height, { isCluster: true }).places.values()];
      const isOff = (a) =>
        Math.abs(a.x - width / 2) > (width - a.width) / 2 + 0.01 ||
        Math.abs(a.y - height / 2) > (height - a.height) / 2 + 0.01;
      const covers = (a) =>
        places.some(
          (b) =>
            a !== b &&
            Math.abs(a.x - b.x) < (a.width + b.width) / 2 &&
            Math.abs(a.y - b.y) < (a.height + b.height) / 2,
        );
      expect([places.length, places.filter(isOff), places.filter(covers)]).toEqual([count + 2, [], []]);
    }
  },
);

test('a server stands in the column of its shard, whenever it was launched', () => {
  const shards = { m1: 0, m2: 1, m3: 2, r1: 0, n1: 2, n2: 1 };
  const occupants = Object.entries(shards).map(([name, shard]) => occupant('server', shard)(name));
  const { places } = layOut(occupants, 920, 400, { isCluster: true });
  const columnsOf = (...names) => names.map((name) => places.get(name)!.x);
  expect(columnsOf('r1', 'n2', 'n1')).toEqual(columnsOf('m1', 'm2', 'm3'));
});

test('a stage with no room, or with no server, is still laid out', () => {
  expect(layOut(SENTINEL_LAB, -12, -60, { isCluster: true }).places.size).toBe(7);
  expect(layOut(SENTINEL_LAB.slice(3), 920, 400, { isCluster: true }).places.size).toBe(4);
  expect(layOut(SENTINEL_LAB.slice(6), 20, 20, { isCluster: true }).places.size).toBe(1);
});

test('at another size, newcomers stand on the larger side of a cut, and steps on nodes that are gone are dropped', () => {
  const [few, many] = [
    ['m1', 'r1', 'r2'],
    ['m1', 'r1', 'r2', 'r3'],
  ];
  const cut = (from, to) => ({ at: 1, cut: [from, to] }) as never;
  expect(resized(cut(['m1'], ['r1', 'r2']), few, many)).toEqual([cut(['m1'], ['r1', 'r2', 'r3'])]);
  expect(resized(cut(['r3'], few), many, few)).toEqual([]);
  expect(resized({ at: 1, kill: 'r3' }, many, few)).toEqual([]);
  expect(resized({ at: 1, kill: 'r2' }, many, few)).toEqual([{ at: 1, kill: 'r2' }]);
});
