import { expect, test } from 'vitest';
import { runToEnd } from '../../report.ts';
import { checkScenario } from '../../scenario/check.ts';
import { drill } from './drill.ts';

const SENTINEL = {
  mode: 'sentinel',
  sentinelConfig: { 'down-after-milliseconds': 3000, 'failover-timeout': 5000 },
};
const CLUSTER = { mode: 'cluster', config: { 'cluster-node-timeout': 2000 } };

async function drilled(topology, hosts = {}) {
  const nodes = Object.entries(hosts).flatMap(([host, names]) =>
    names.split(' ').map((name) => [name, { host }]),
  );
  const scenario = checkScenario({ version: 1, topology: { nodes: Object.fromEntries(nodes), ...topology } });
  let rows;
  for await (const progress of drill(scenario, [1, 1])) ({ rows } = progress);
  return Object.fromEntries(rows.map((row) => [`${row.loss.kind} ${row.loss.name}`, row]));
}

test.each([
  [
    'two masters of three on one host',
    CLUSTER,
    { a: 'm1 m2', b: 'm3 r1', c: 'r2 r3' },
    'Masters left: 1 of 3. A failover needs a majority of 2.',
  ],
  [
    'a master beside its only replica',
    CLUSTER,
    { a: 'm1 r1', b: 'm2 r3', c: 'm3 r2' },
    'm1 was lost with every replica that it has (r1).',
  ],
  [
    'two sentinels of three on one host',
    SENTINEL,
    { a: 'm1 s1 s2', b: 'r1', c: 'r2 s3' },
    'Sentinels left: 1 of 3. The quorum is 2.',
  ],
])('it finds %s', async (_, topology, hosts, cause) => {
  const broken = Object.entries(await drilled(topology, hosts)).filter(
    ([, { verdict }]) => verdict !== 'recovers',
  );
  expect(broken.map(([name, row]) => [name, row.verdict, row.cause.en])).toEqual([
    ['host a', 'staysDown', cause],
    ['network a', 'staysDown', cause],
  ]);
});

test('it clears three sound hosts, and a row replays to its own figures', async () => {
  const rows = await drilled(SENTINEL, { a: 'm1 s1', b: 'r1 s2', c: 'r2 s3' });
  expect(
    Object.values(rows).map(({ verdict, afterwards }) => `${verdict} ${afterwards.canFailOver}`),
  ).toEqual(new Array(12).fill('recovers true'));
  expect(rows['host b'].outageMs.worst).toBe(0);
  expect(rows['host a'].outageMs.worst).toBeGreaterThan(3000);
  const { lostWrites, scenario } = rows['network a'];
  expect(lostWrites.worst).toBeGreaterThan(30);
  expect((await runToEnd(checkScenario(scenario))).summary.lostWrites).toBe(lostWrites.worst);
});

test('a sound cluster recovers, but cannot lose that shard again', async () => {
  const rows = await drilled(CLUSTER, { a: 'm1 r3', b: 'm2 r1', c: 'm3 r2' });
  expect(Object.values(rows).filter(({ verdict }) => verdict !== 'recovers')).toEqual([]);
  expect(rows['node m1'].afterwards).toMatchObject({
    canFailOver: false,
    cause: { en: 'r1 has no replica.' },
  });
});

test('two sentinels on a host without the master leave it unable to fail over', async () => {
  const rows = await drilled({ ...SENTINEL, replicas: 1 }, { a: 'm1', b: 'r1 s3', c: 's1 s2' });
  expect(rows['host c'].afterwards).toMatchObject({
    canFailOver: false,
    cause: { en: expect.stringContaining('1 of 3') },
  });
});

test('a quick restart without persistence loses the data', async () => {
  const rows = await drilled({ mode: 'replication', replicas: 1, nodes: { m1: { autoRestart: 500 } } });
  expect(rows['node m1']).toMatchObject({
    verdict: 'losesData',
    cause: { en: expect.stringContaining('without its latest data') },
  });
});

test('a deployment that never worked is refused', async () => {
  await expect(drilled({ mode: 'standalone', config: { 'protected-mode': 'yes' } })).rejects.toThrow(
    'before anything is lost',
  );
});
