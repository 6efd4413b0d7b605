import { expect, test } from 'vitest';
import { overlay } from '../../shared/overlay.ts';
import { msToNs, nsToMs } from '../../sim/time.ts';
import { EVICTION_LAB } from '../../lessons/eviction.ts';
import { addition, scan, shelfLab, valuesOf } from '../../lessons/shelf.ts';
import { History } from '../history/history.ts';
import { command } from '../lab.ts';
import { evictionProbe, hitsProbe } from '../probes/eviction.ts';
import { Run } from '../run.ts';
import { checkScenario } from '../scenario/check.ts';
import { EvictionRecorder } from './recorder.ts';

async function open(scenario, policy = 'allkeys-lru', ms = 3000) {
  const run = new Run(
    checkScenario(overlay(scenario, { topology: { config: { 'maxmemory-policy': policy } } })),
  );
  const history = new History(run, [EvictionRecorder]);
  const context = (nowMs = nsToMs(run.nowNs)) => ({ history, nowMs });
  const wait = (span) => run.advanceTo(run.nowNs + msToNs(span));
  let addedCount = 0;
  await run.advanceTo(msToNs(ms));
  return {
    run,
    context,
    wait,
    scene: (nowMs?, guess?) => evictionProbe.fromJournal(context(nowMs), { node: 'm1', guess }),
    stops: () => history.moments.ofProbes(new Set(['eviction']))[0]?.items.map(({ atMs }) => atMs) ?? [],
    set: (name, value) => command(run, 'm1', ['CONFIG', 'SET', name, value]),
    add: () => run.do(addition(addedCount++, valuesOf(scenario))).then(() => wait(1000)),
  };
}

const small = (policy?) => open(shelfLab(24), policy);
const busy = () => open(EVICTION_LAB, 'allkeys-lru', 12_000);

test.each([24, 48])('a shelf of %i opens full, and stays as it is until a key is added', async (size) => {
  const { scene, wait, stops } = await open(shelfLab(size), 'allkeys-lru', 0);
  expect(scene().contents.census).toMatchObject({ keyCount: size, isFull: true });
  await wait(30_000);
  expect(scene().contents.census).toMatchObject({ keyCount: size, evictedCount: 0 });
  expect(stops()).toEqual([]);
});

test('an added key is stored first, and the next command brings one eviction, told in beats', async () => {
  const { run, scene, add, stops, wait } = await small();
  await add();
  const plots = stops().map((atMs) => scene(atMs).plot);
  expect(plots.map((plot) => plot.arrival ?? plot.beat)).toEqual([
    'overLimit',
    'sample',
    'rank',
    'evict',
    'done',
  ]);
  expect(scene(stops()[0]).contents.census).toMatchObject({ keyCount: 25, evictedCount: 0 });
  expect(plots[1]).toMatchObject({ nextCommand: expect.stringMatching(/^GET /), further: { count: 0 } });
  const told = scene();
  await wait(120_000);
  expect(scene()).toEqual(told);
  await run.do({ run: 'PING', node: 'm1' });
  expect(scene().plot.kind).toBe('live');
});

test('a key keeps its place, and the newcomer gets the victim’s', async () => {
  const { run, scene, add } = await small();
  const { keys } = scene().contents.shelf;
  await add();
  const { victim } = scene().plot;
  await run.do({ run: 'PING', node: 'm1' });
  expect(scene().contents.shelf.keys).toEqual(keys.map((key) => (key === victim.key ? 'zest' : key)));
});

test('a victim can come from an earlier sample', async () => {
  const { scene, add } = await small();
  await add();
  const first = scene().plot;
  await add();
  const { source, victim, sample } = scene().plot;
  expect(source).toBe('earlier');
  expect(first.sample).toContain(victim.key);
  expect(sample).not.toContain(victim.key);
});

test('a guess is judged once the victim is known, and a new one lets the picture go on', async () => {
  const { scene, add, stops } = await small('volatile-lru');
  await add();
  const { victim, missed, pool, sample } = scene().plot;
  const verdictOn = (key, nowMs?) => scene(nowMs, { key, atMs: 3000 }).plot.verdict;
  const unsampled = ['bread', 'milk', 'eggs', 'apple', 'tea', 'rice'].find((key) => !sample.includes(key));
  expect(
    [victim.key, missed.key, pool.at(-1).key, unsampled, 'salt', 'caviar'].map((key) => verdictOn(key)),
  ).toEqual(['right', 'unlucky', 'outranked', 'unsampled', 'exempt', 'absent']);
  expect(verdictOn(victim.key, stops()[2])).toBeUndefined();
  expect(scene(undefined, { key: 'bread', atMs: 4000 })).toMatchObject({
    plot: { kind: 'live' },
    guess: 'bread',
  });
  await add();
  expect(scene(undefined, { key: 'bread', atMs: 3000 })).toMatchObject({
    plot: { verdict: undefined },
    guess: undefined,
  });
});

test('a random policy has no ranking, and noeviction takes one key too many and refuses the next', async () => {
  const random = await small('allkeys-random');
  await random.add();
  expect(random.stops().map((atMs) => random.scene(atMs).plot.beat)).toEqual([
    undefined,
    'sample',
    'evict',
    'done',
  ]);
  const { scene, add } = await small('noeviction');
  await add();
  expect(scene().plot).toEqual({ kind: 'arrival', key: 'zest', arrival: 'stuck' });
  await add();
  expect(scene().plot).toEqual({ kind: 'arrival', key: 'mango', arrival: 'refused' });
});

test('with no clients, the eviction waits for a command from the console', async () => {
  const { run, scene, add, wait } = await small();
  for (const load of ['visitors', 'kitchen']) await run.do({ load, rate: 0 });
  await add();
  expect(scene().plot.arrival).toBe('overLimit');
  await run.do({ run: 'GET bread', node: 'm1' });
  await wait(10);
  expect(scene().plot).toMatchObject({ beat: 'done', nextCommand: 'GET bread' });
});

test('in a cluster, the picture follows an added key to the master that it lands on', async () => {
  const topology = { mode: 'cluster', replicas: 0, config: { maxmemory: '2mb' } };
  const load = [{ name: 'shop', rate: 1000, writes: 1, valueSize: 8000 }];
  const { scene, add } = await open({ version: 1, topology, load });
  const nodes = new Set();
  for (let count = 0; count < 4; count++) {
    await add();
    expect(scene().plot).toMatchObject({ kind: 'eviction', beat: 'done' });
    nodes.add(scene().node);
  }
  expect(nodes.size).toBeGreaterThan(1);
});

test.each([1, 2, 3])('seed %i: a scan flushes LRU, while LFU holds', async (seed) => {
  const scenario = { ...shelfLab(24), seed };
  const plots = [];
  for (const policy of ['allkeys-lru', 'allkeys-lfu']) {
    const { run, scene, wait } = await open(scenario, policy);
    await run.do(scan(24, valuesOf(scenario)));
    await wait(15_000);
    plots.push(scene().plot);
  }
  const [lru, lfu] = plots;
  expect(lru).toMatchObject({ kind: 'scan', isOver: true, reads: { count: lfu.reads.count } });
  expect(lru.scannedCount).toBeGreaterThan(16);
  expect(lfu.scannedCount).toBeLessThan(12);
  expect(lfu.reads.hitCount - lru.reads.hitCount).toBeGreaterThan(0.1 * lru.reads.count);
});

test('of a busy server’s evictions only the first is told, and looking changes nothing', async () => {
  const { run, scene, stops } = await busy();
  expect(scene().contents.census.evictedCount).toBeGreaterThan(100);
  expect(stops()).toHaveLength(4);
  expect(scene().plot.kind).toBe('live');
  const unwatched = new Run(run.scenario);
  await unwatched.advanceTo(run.nowNs);
  expect(unwatched.digest).toBe(run.digest);
});

test('after a change of policy, the scores left in the pool keep the unit that they were taken in', async () => {
  const { scene, set } = await busy();
  await set('maxmemory-policy', 'volatile-ttl');
  const leftovers = scene().contents.pool.filter(({ measure }) => measure === 'idle');
  expect(leftovers.length).toBeGreaterThan(5);
  for (const { amount } of leftovers) expect(amount).toBeLessThanOrEqual(13);
});

test('keys that LFU left are counted as misread under LRU until they are used or go', async () => {
  const { scene, set, wait } = await busy();
  await set('maxmemory-policy', 'allkeys-lfu');
  expect(scene().contents.misreadCount).toBeCloseTo(scene().contents.census.keyCount, -1);
  await set('maxmemory-policy', 'allkeys-lru');
  expect(scene().contents.misreadCount).toBeLessThan(3);
  await wait(5000);
  expect(scene().contents.misreadCount).toBe(0);
});

test.each([
  { run: 'CONFIG SET maxmemory 16mb', node: 'm1' },
  { run: 'FLUSHALL', node: 'm1' },
  { restart: 'm1' },
  { replace: 'm1' },
  { kill: 'm1' },
  { powerOff: 'm1' },
])('after %j no old victim is shown, but seeking back shows it again', async (action) => {
  const { run, scene, add, wait } = await small();
  await add();
  const told = scene();
  await run.do(action);
  await wait(20);
  expect(scene().plot.kind).toBe('live');
  expect(scene().contents?.lastEvicted).toBeUndefined();
  expect(scene().contents === undefined).toBe('kill' in action || 'powerOff' in action);
  expect(scene(3999)).toEqual(told);
});

test('a server that was full stops being called so once it has room, even with no command since', async () => {
  const { run, scene, set, wait } = await busy();
  await set('maxmemory-policy', 'noeviction');
  await wait(1000);
  await run.do({ traffic: 'visitors', rate: 0 });
  await wait(20);
  expect(scene().contents.census.isOutOfMemory).toBe(true);
  await set('maxmemory', '16mb');
  expect(scene().contents.census).toMatchObject({ isOutOfMemory: false, isFull: false });
});

test('a dead server has no recent hit ratio', async () => {
  const { run, context, wait } = await busy();
  await run.do({ kill: 'm1' });
  await wait(3000);
  const query = { node: 'm1', of: 'engine', stepMs: 500, windowMs: 2000 };
  const { recent, overall } = hitsProbe.fromJournal(context(), query);
  expect(recent).toBeNaN();
  expect(overall).toBeGreaterThan(0.5);
});
