import { expect, test } from 'vitest';
import { msToNs } from '../../sim/time.ts';
import { Run } from '../../lab/run.ts';
import { checkScenario } from '../../lab/scenario/check.ts';

const SENTINEL = { mode: 'sentinel', sentinelConfig: { 'down-after-milliseconds': 1000 } };
const CLUSTER = { mode: 'cluster', config: { 'cluster-node-timeout': 1000 } };

/** Every request of a ten-second run, with the node that it last went to. */
async function requestsOf(topology, load, steps = []) {
  const run = new Run(
    checkScenario({ version: 1, topology, load: [{ name: 'app', rate: 100, ...load }], steps }),
  );
  const requests = [];
  run.world.requestDone.on((_, { startedNs, outcome, isWrite, address }) =>
    requests.push({
      atMs: startedNs / 1e6,
      outcome,
      isWrite,
      node: address && run.world.nodeAt(address).name,
    }),
  );
  await run.advanceTo(msToNs(10_000));
  return requests;
}

const outcomesAfter = (requests, ms) =>
  new Set(requests.filter(({ atMs }) => atMs > ms).map(({ outcome }) => outcome));

test.each(
  [SENTINEL, CLUSTER].flatMap((topology) =>
    ['master', 'replicas'].map((readFrom) => ({ topology, readFrom })),
  ),
)(
  'requests fail while the master is dead, and follow the new one ($topology.mode, $readFrom)',
  async ({ topology, readFrom }) => {
    const requests = await requestsOf(topology, { readFrom }, [{ at: '1s', kill: 'm1' }]);
    expect(outcomesAfter(requests, 1000)).toContain('failed');
    expect(outcomesAfter(requests, 6000)).toEqual(new Set(['ok']));
    expect(
      requests.some(({ node, outcome, isWrite }) => node[0] === 'r' && isWrite && outcome === 'ok'),
    ).toBe(true);
  },
);

test('a write that was sent and never answered is unknown; a read just fails', async () => {
  const requests = await requestsOf({ mode: 'standalone' }, { writes: 0.5, rate: 20 }, [
    { at: '1s', pause: 'm1' },
  ]);
  const late = requests.filter(({ atMs }) => atMs > 1000);
  expect(new Set(late.map(({ isWrite, outcome }) => `${isWrite} ${outcome}`))).toEqual(
    new Set(['true unknown', 'false failed']),
  );
});

test('arrivals do not depend on what becomes of the requests', async () => {
  const timesOf = (requests) =>
    requests
      .map(({ atMs }) => atMs)
      .filter((ms) => ms < 8000)
      .sort((a, b) => a - b);
  const [calm, stormy] = [
    await requestsOf(SENTINEL, {}),
    await requestsOf(SENTINEL, {}, [{ at: '1s', pause: 'm1' }]),
  ];
  expect(timesOf(stormy)).toEqual(timesOf(calm));
});

test('a client that never refreshes its map does not recover from a silent host', async () => {
  const steps = [{ at: '1s', powerOff: 'm1' }];
  expect(outcomesAfter(await requestsOf(CLUSTER, { refresh: 'never' }, steps), 7000)).toContain('failed');
  expect(outcomesAfter(await requestsOf(CLUSTER, {}, steps), 7000)).toEqual(new Set(['ok']));
});

test.each([SENTINEL, CLUSTER])('reads can go to replicas, and writes never do ($mode)', async (topology) => {
  const requests = (await requestsOf(topology, { readFrom: 'replicas' })).filter(({ atMs }) => atMs > 5000);
  expect(new Set(requests.map(({ node, isWrite, outcome }) => `${node[0]} ${isWrite} ${outcome}`))).toEqual(
    new Set(['r false ok', 'm true ok']),
  );
});

test.each([
  { ...SENTINEL, replicas: 2 },
  { ...CLUSTER, masters: 1, replicas: 2 },
])('reads are shared with a replica that was away when the client looked ($mode)', async (topology) => {
  const config = { ...topology.config, 'repl-diskless-sync-delay': 0 };
  const steps = [
    { at: 0, kill: 'r2' },
    { at: '3s', restart: 'r2' },
  ];
  const requests = await requestsOf({ ...topology, config }, { readFrom: 'replicas' }, steps);
  const late = requests.filter(({ atMs, isWrite }) => atMs > 7000 && !isWrite);
  expect(late.filter(({ node }) => node === 'r2').length / late.length).toBeCloseTo(0.5, 1);
});

test('reads reach every replica of a cluster from the start', async () => {
  const requests = await requestsOf({ mode: 'cluster', replicas: 3 }, { readFrom: 'replicas' });
  const early = requests.filter(({ atMs, isWrite }) => atMs < 1000 && !isWrite);
  expect(new Set(early.map(({ node }) => node))).toEqual(new Set('r1 r2 r3 r4 r5 r6 r7 r8 r9'.split(' ')));
});
