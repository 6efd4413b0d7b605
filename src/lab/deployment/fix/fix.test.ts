import { expect, test } from 'vitest';
import { CLUSTER, drilled, failuresOf, onHosts, SENTINEL, sentinel, THREE_HOSTS } from '../drill/testing.ts';

const LOCKED = { requirepass: 'a', masterauth: 'a' };
const fixOf = async (scenario, options = {}) =>
  (await drilled(scenario, { lose: ['node'], seeksFix: true, ...options })).fix;
const linesOf = ({ remedies }) =>
  remedies.flatMap(({ edits }) => edits.map(({ from, to }) => to ?? `no ${from}`));

test.each([
  ['protected-mode: no', sentinel({ config: { 'protected-mode': 'yes' } })],
  ['masterauth: a', { topology: { ...CLUSTER, config: { ...CLUSTER.config, requirepass: 'a' } } }],
  [
    'no replica-announce-ip: "127.0.0.1"',
    sentinel({ nodes: { r2: { config: { 'replica-announce-ip': '127.0.0.1' } } } }),
  ],
  ['no configFile: readOnly', sentinel({ nodes: { s3: { configFile: 'readOnly' } } })],
  [
    'auth-user: watcher',
    sentinel({
      config: { ...LOCKED, user: 'watcher on >b allchannels +@all' },
      sentinelConfig: { ...SENTINEL.sentinelConfig, 'auth-pass': 'b' },
    }),
  ],
  [
    'masteruser: copier',
    {
      topology: {
        ...CLUSTER,
        config: { ...CLUSTER.config, ...LOCKED, masterauth: 'b', user: 'copier on >b +@all' },
      },
    },
  ],
  [
    'sentinel-user: peer',
    sentinel({
      clients: { sentinelPassword: 'a' },
      sentinelConfig: {
        ...SENTINEL.sentinelConfig,
        requirepass: 'a',
        'sentinel-pass': 'b',
        user: 'peer on >b allchannels +@all',
      },
    }),
  ],
  ['maxmemory: 512mb', sentinel({ config: { maxmemory: 512 } })],
  ['quorum: 2', sentinel({ quorum: 4 })],
  ['slave-priority: 100', sentinel({ replicas: 1, nodes: { r1: { config: { 'slave-priority': 0 } } } })],
  ['no addressing: name', sentinel({ replicas: 1, addressing: 'name' })],
])('the whole fix is %s', async (line, scenario) => {
  const fix = await fixOf(scenario);
  expect([fix.result, linesOf(fix)]).toEqual(['works', [line]]);
});

test('it moves one sentinel, and the fixed scenario passes a drill of its own', async () => {
  const lose = ['host'];
  const fix = await fixOf(sentinel({ nodes: onHosts({ a: 'm1 s1 s2', b: 'r1', c: 'r2 s3' }) }), { lose });
  expect(fix).toMatchObject({
    remedies: [{ mends: 'colocated', edits: [{ from: 'host: a', to: 'host: b' }] }],
    before: { failedCount: 1, outageMs: undefined },
    after: { failedCount: 0 },
  });
  expect(failuresOf(await drilled(fix.scenario, { lose, seeds: [7, 8] }))).toEqual([]);
});

test('it chains remedies when one uncovers the next fault', async () => {
  const fix = await fixOf({ topology: { mode: 'standalone', supervisor: 'docker' } });
  expect([fix.result, ...fix.remedies.map(({ mends }) => mends)]).toEqual([
    'works',
    'noReplica',
    'noSentinel',
    'emptyRestart',
  ]);
});

test.each([1, 2])('a cluster of %i masters is grown to three, each with a replica', async (masters) => {
  const fix = await fixOf({ topology: { ...CLUSTER, masters } });
  expect([fix.result, fix.remedies.map(({ mends }) => mends)]).toEqual(['works', ['majority']]);
  expect(fix.scenario.topology).toMatchObject({ masters: 3, replicas: [1, 1, 1] });
});

test('a master that is full is made to evict, and the price says that keys are deleted', async () => {
  const load = [{ rate: 20, writes: 1, keys: 100_000, valueSize: 40_000 }];
  const fix = await fixOf({ ...sentinel({ config: { appendonly: 'no', maxmemory: '3mb' } }), load });
  expect([fix.result, linesOf(fix)]).toEqual(['works', ['maxmemory-policy: "allkeys-lru"']]);
  expect(fix.remedies[0].price.en).toContain('deletes keys');
});

test('it takes the mildest timers that meet the limits', async () => {
  const scenario = sentinel({ nodes: THREE_HOSTS, sentinelConfig: {} });
  const fix = await fixOf(scenario, { lose: ['network'], maxOutageMs: 15_000, maxLostWrites: 90 });
  expect(linesOf(fix)).toEqual([
    'min-replicas-to-write: 1',
    'min-replicas-max-lag: 5',
    'down-after-milliseconds: 10000',
  ]);
  expect(fix.after.outageMs).toBeLessThanOrEqual(15_000);
});

test('it says so when no remedy works', async () => {
  const fix = await fixOf(sentinel({ nodes: THREE_HOSTS }), { lose: ['network'], maxLostWrites: 0 });
  expect(fix).toMatchObject({ result: 'none', remedies: [], remaining: [{ kind: 'splitBrain' }] });
});

test("it mends the application's settings too", async () => {
  const code = "for (;;) { await redis.incr('hits'); await sleep(500); }";
  const fix = await fixOf({
    ...sentinel({ replicas: 1 }),
    programs: [{ name: 'api', code, options: { commandTimeout: 500 } }],
  });
  expect([fix.result, linesOf(fix)]).toEqual([
    'works',
    expect.arrayContaining(['maxRetriesPerRequest: null']),
  ]);
});
