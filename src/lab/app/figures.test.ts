import { expect, test } from 'vitest';
import { msToNs } from '../../sim/time.ts';
import { cacheLabSource } from '../../lessons/caching.ts';
import { History } from '../history/history.ts';
import { cacheProbe } from '../probes/cache.ts';
import { RECORDERS } from '../probes/probes.ts';
import { runToEnd } from '../report.ts';
import { Run } from '../run.ts';
import { checkScenario, checkVariant } from '../scenario/check.ts';
import { readScenario } from '../scenario/read.ts';
import { sharedWith, withSteps } from '../scenario/variants.ts';

const shop = (app, rest = {}) =>
  checkScenario({ version: 1, topology: { mode: 'standalone' }, app, ...rest });
const figuresOf = async (scenario) => (await runToEnd(scenario)).summary.app;

async function play(scenario, untilMs) {
  const run = new Run(scenario);
  const history = new History(run, RECORDERS);
  await run.advanceTo(msToNs(untilMs));
  const kinds = history.events.news.items.map(({ kind }) => kind);
  return { run, history, kinds, state: cacheProbe.fromJournal({ history, nowMs: untilMs }, {}) };
}

async function variantOf(lab, name) {
  const scenario = await readScenario(await cacheLabSource(lab));
  const variant = scenario.variants.find((each) => each.name === name);
  return withSteps(checkVariant(scenario, variant), sharedWith(variant, scenario.steps));
}

test('checking ids lets the 80% that look valid by, counted since time 0 on the page and in the summary', async () => {
  const scenario = await variantOf('penetration', 'validate');
  const { falsePositiveRate } = (await play(scenario, 6000)).state.total;
  expect(falsePositiveRate).toBeCloseTo(0.8, 1);
  expect((await figuresOf(scenario)).falsePositiveRate).toBe(falsePositiveRate);
});

test('two filters count an absent id once, and real ids that a lost filter stops do not dilute the rate', async () => {
  const traffic = { visitors: { rate: 500, absent: 0.5, malformed: 0.2 } };
  const bloom = { bitsPerId: 2, hashes: 1 };
  const both = await figuresOf(shop({ traffic, remedies: { bloom, allowList: true } }, { until: '2s' }));
  expect(both.falsePositives).toBe(0);
  const lost = await figuresOf(
    shop({ traffic, remedies: { bloom } }, { steps: [{ at: '1s', flush: 'all' }], until: '2s' }),
  );
  // 39% get by in the first second, and none in the next.
  expect(lost.falsePositiveRate).toBeCloseTo(0.39 / 2, 1);
});

test('shedding and blocking refuse callers, and every caller is accounted for', async () => {
  const traffic = { visitors: { rate: 300 }, bot: { rate: 200, absent: 1, callers: 1 } };
  const plain = await figuresOf(shop({ traffic }, { until: '2s' }));
  const steps = [{ at: '1s', traffic: 'visitors', shed: '90%' }];
  const { callers, served, refused, errors, waiting, shed, blocked } = await figuresOf(
    shop({ traffic, remedies: { blockList: true } }, { steps, until: '2s' }),
  );
  expect(callers).toBe(plain.callers);
  expect(served + refused + errors + waiting).toBe(callers);
  expect(refused).toBe(shed + blocked);
  expect(shed).toBeGreaterThan(220);
  expect(blocked).toBeGreaterThan(300);
});

test('the longest queue is the one that killed the database, and a long run forgets no peak', async () => {
  const app = {
    database: { cores: 1, connections: 1, queue: 50 },
    traffic: { visitors: { rate: 1000, absent: 1 } },
  };
  const steps = [{ at: '0.5s', traffic: 'visitors', rate: 0 }];
  const short = await figuresOf(shop(app, { steps, until: '1s' }));
  const long = await figuresOf(shop(app, { steps, until: '20m' }));
  expect(short.peakQueue).toBe(50);
  expect([long.peakQueue, long.peakQueries]).toEqual([50, short.peakQueries]);
});

test('a node keeps its busy time through a restart', async () => {
  const rest = { topology: { mode: 'standalone', cpu: 100 }, until: '2s' };
  const calm = await figuresOf(shop({ items: 10 }, rest));
  const restarted = await figuresOf(shop({ items: 10 }, { ...rest, steps: [{ at: '1.9s', restart: 'm1' }] }));
  expect(restarted.busiestShare).toBeGreaterThan(0.9 * calm.busiestShare);
});

test('a window between two samples, and the end of a run after the last one, are counted', async () => {
  const traffic = { visitors: { rate: 1000, absent: 1 } };
  const condition = { figure: 'queries', after: '110ms', before: '190ms', atLeast: 50, atMost: 110 };
  const { summary, failures } = await runToEnd(shop({ traffic }, { until: '290ms', expect: [condition] }));
  expect(failures).toEqual([]);
  expect(summary.app.visits).toBe(summary.requests.ok);
});

test('the narration follows the hot key out of the cache and back', async () => {
  const { history, kinds, state } = await play(await readScenario(await cacheLabSource('breakdown')), 20_000);
  expect(kinds).toEqual(['action', 'hotKeyMissing', 'hotKeyCached']);
  expect(history.events.news.last.detail).toBe(state.total.hotQueries);
});

test('the narration follows the hit ratio after a flush, and says when an expiry did no harm', async () => {
  const app = { items: 300, traffic: { visitors: { rate: 500 } } };
  const flushed = await play(shop(app, { steps: [{ at: '1s', flush: 'all' }] }), 8000);
  expect(flushed.kinds.slice(0, 2)).toEqual(['action', 'hitRatioFell']);
  expect(flushed.history.events.news.last).toMatchObject({
    kind: 'hitRatioSound',
    detail: expect.closeTo(97, -1),
  });
  const spared = await play(
    shop({ ...app, remedies: { neverExpire: true } }, { steps: [{ at: '1s', expire: 'all' }] }),
    8000,
  );
  expect(spared.kinds).toEqual(['action', 'hitRatioSound']);
});

test('killing Redis again kills the master that a failover chose, and starting it leaves running nodes alone', async () => {
  const topology = { mode: 'sentinel', replicas: 1, sentinelConfig: { 'down-after-milliseconds': 500 } };
  const steps = [
    { at: '1s', kill: 'm1' },
    { at: '5s', redis: 'start' },
  ];
  const { run } = await play(shop({ items: 10 }, { topology, steps }), 4900);
  const [m1, r1] = ['m1', 'r1'].map((name) => run.world.nodes.get(name));
  const promoted = r1.process;
  await run.advanceTo(msToNs(25_000));
  expect(r1.process).toBe(promoted);
  await run.do({ redis: 'kill' });
  expect([m1.isUp, r1.isUp]).toEqual([true, false]);
});

test('a variant keeps its own directive out of a CONFIG SET of several, and gets the rest', () => {
  const variant = { name: 'lfu', topology: { config: { 'maxmemory-policy': 'allkeys-lfu' } } };
  const lines = [
    'CONFIG SET maxmemory 2mb maxmemory-policy noeviction',
    'config set "maxmemory-policy" noeviction',
  ];
  const steps = lines.map((run) => ({ at: 0, run, node: 'm1' }));
  expect(sharedWith(variant, steps)).toEqual([{ at: 0, run: 'CONFIG SET maxmemory 2mb', node: 'm1' }]);
});
