import { expect, test } from 'vitest';
import { CLUSTER, drilled, failuresOf, onHosts, SENTINEL } from '../drill/testing.ts';

const THREE_HOSTS = onHosts({ a: 'm1 s1', b: 'r1 s2', c: 'r2 s3' });
const sentinel = (more) => ({
  topology: { ...SENTINEL, ...more, config: { ...SENTINEL.config, ...more.config } },
});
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
