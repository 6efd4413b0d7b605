import { expect, test } from 'vitest';
import { msToNs } from '../../../sim/time.ts';
import { cacheLabSource, cachePictureSource } from '../../../lessons/caching.ts';
import { History } from '../../history/history.ts';
import { RECORDERS } from '../../probes/probes.ts';
import { Run } from '../../run.ts';
import { checkVariant } from '../../scenario/check.ts';
import { readScenario } from '../../scenario/read.ts';
import { withSteps } from '../../scenario/variants.ts';
import { avalancheProbe } from './avalanche.ts';
import { penetrationProbe } from './penetration.ts';
import { stampedeProbe } from './stampede.ts';

async function play(source, { remedy, steps = [], untilMs, app = {} }) {
  const read = await readScenario(await source);
  const scenario = { ...read, app: { ...read.app, ...app } };
  const variant = scenario.variants?.find(({ name }) => name === remedy);
  const run = new Run(withSteps(variant ? checkVariant(scenario, variant) : scenario, steps));
  const history = new History(run, RECORDERS);
  await run.advanceTo(msToNs(untilMs));
  const at = (nowMs) => ({ history, nowMs });
  return {
    run,
    history,
    stampede: (nowMs = untilMs, query = {}) => stampedeProbe.fromJournal(at(nowMs), query),
    penetration: (nowMs = untilMs) => penetrationProbe.fromJournal(at(nowMs), { latestMs: 900 }),
    avalanche: (nowMs = untilMs) => avalancheProbe.fromJournal(at(nowMs), {}),
  };
}

const EXPIRE_HOT = [{ at: 2000, expire: 'hot' }];
const stampedeWith = async (remedy) =>
  (await play(cachePictureSource('stampede'), { remedy, steps: EXPIRE_HOT, untilMs: 7000 })).stampede(7000, {
    isEarly: true,
  });

test('without a remedy, every request of the gap asks the database, and all but the first are repeats', async () => {
  const { figures, gap, crowd } = await stampedeWith(undefined);
  expect(gap).toMatchObject({ state: 'missing', cause: 'expired', isOver: true, fromMs: 4001 });
  expect(crowd.count).toBeGreaterThan(5);
  expect(figures).toMatchObject({ queries: crowd.count, repeats: crowd.count - 1, waiters: 0 });
});

test.for([
  ['mutex', 'missing', { queries: 1, waiters: 11 }],
  ['localMutex', 'missing', { queries: 3, waiters: 9 }],
  ['logicalExpiry', 'stale', { queries: 1, stale: 12, misses: 0 }],
  ['degrade', 'missing', { queries: 3, fallbacks: 9, waiters: 0 }],
  ['neverExpire', undefined, { queries: 0, misses: 0 }],
  ['refreshAhead', undefined, { queries: 1, misses: 0 }],
  ['earlyRefresh', undefined, { misses: 0 }],
])('of the same twelve callers, %s makes a shape of its own', async ([remedy, state, figures]) => {
  const stampede = await stampedeWith(remedy);
  expect(stampede.gap?.state).toBe(state);
  expect(stampede.figures).toMatchObject(figures);
});

test('the lock is in Redis for the gap, and its callers wait less than those who all ask', async () => {
  const [plain, locked] = [await stampedeWith(undefined), await stampedeWith('mutex')];
  expect(plain.lock.spans).toEqual([]);
  expect(locked.lock.spans).toMatchObject([
    { fromMs: expect.closeTo(locked.queries[0].atMs, -1), toMs: expect.closeTo(locked.gap.toMs, -1) },
  ]);
  expect(locked.figures.meanMissMs).toBeLessThan(plain.figures.meanMissMs);
});

test('the hits of real ids go on counting when a bot begins', async () => {
  const steps = [{ at: 4000, traffic: 'bot', rate: 6, absent: 1, absentIds: 3 }];
  const { penetration } = await play(cachePictureSource('penetration'), { steps, untilMs: 5000 });
  expect(penetration(4000).real).toEqual(penetration(3999).real);
  expect(penetration().askers).toEqual({ real: ['visitors'], absent: ['bot'] });
});

test('the keys of one dead shard are not said to expire one by one', async () => {
  const source = (await cachePictureSource('avalanche')).replace(
    'mode: standalone',
    'mode: cluster, replicas: 0',
  );
  const { avalanche } = await play(source, { steps: [{ at: 1000, kill: 'm1' }], untilMs: 2000 });
  expect(avalanche().keys.filter(({ endsMs }) => endsMs === 1000).length).toBeGreaterThan(1);
  expect(avalanche()).toMatchObject({ cliff: undefined, isSlope: false });
});

test('expiring a key that is missing does nothing, so the stampede under way stays on show', async () => {
  const steps = [...EXPIRE_HOT, { at: 4200, expire: 'hot' }];
  const { stampede } = await play(cachePictureSource('stampede'), { steps, untilMs: 9000 });
  expect(stampede()).toMatchObject({ expiry: { dueMs: 4000 }, figures: { queries: 12 } });
});

test('a Bloom filter that Redis has lost is seen to stop real ids', async () => {
  const steps = [{ at: 1000, restart: 'm1', wipe: true }];
  const { penetration } = await play(cachePictureSource('penetration'), {
    remedy: 'bloom',
    steps,
    untilMs: 5000,
  });
  expect(penetration(900).falseNegatives).toBe(0);
  expect(penetration().falseNegatives).toBeGreaterThan(5);
});

test('a stampede outlasts the record of recent reads, and gives way only to an action', async () => {
  const app = { traffic: { visitors: { rate: 1000, hot: 1 } } };
  const steps = [...EXPIRE_HOT, { at: 33_000, warm: 'all' }];
  const { stampede } = await play(cachePictureSource('stampede'), { app, steps, untilMs: 34_000 });
  expect(stampede(1000).isForgotten).toBe(true);
  expect(stampede(32_000).figures.queries).toBeGreaterThan(400);
  expect(stampede(32_000).rows.length).toBeLessThan(400);
  expect(stampede().expiry).toBeUndefined();
});

test('Auto is given the beats of a stampede: the approach, the gap, the return and the end', async () => {
  const { history, stampede } = await play(cachePictureSource('stampede'), {
    steps: EXPIRE_HOT,
    untilMs: 7000,
  });
  const [beats] = history.moments.ofProbes(new Set(['stampede']));
  const starts = beats.items.map(({ atMs }) => atMs);
  expect(starts).toEqual([3700, 4000, stampede().gap.toMs, expect.any(Number)]);
  expect(stampede(starts[3]).isOver).toBe(true);
});

test('a key that is deleted by hand begins a stampede too', async () => {
  const { stampede } = await play(cacheLabSource('retry-storm'), { untilMs: 4000 });
  expect(stampede().gap).toMatchObject({ cause: 'removed', isOver: false, fromMs: expect.closeTo(2000, -1) });
  expect(stampede(1500).expiry).toBeUndefined();
});

test('the first id that gets past a Bloom filter has a row of its own', async () => {
  const steps = [{ at: 0, traffic: 'bot', rate: 300, absent: 1 }];
  const { penetration } = await play(cachePictureSource('penetration'), {
    remedy: 'bloom',
    steps,
    untilMs: 4000,
  });
  const { absent, absentStops, absentCount } = penetration();
  expect(absent.map(({ stops }) => stops.database)).toEqual([0, 0, 1, absentStops.database - 1]);
  expect(absentStops.database / absentCount).toBeLessThan(0.02);
});

test('keys that were cached together end in a cliff without any action, and with jitter in a slope', async () => {
  const [app, untilMs] = [{ age: 597_000 }, 11_000];
  const plain = (await play(cachePictureSource('avalanche'), { app, untilMs })).avalanche();
  expect(plain.cliff).toMatchObject({ cause: 'expired', isAll: true, atMs: expect.closeTo(3000, -1) });
  expect(plain.peakRate).toBeGreaterThan(3 * plain.capacity);
  const jittered = (
    await play(cachePictureSource('avalanche'), { app, untilMs, remedy: 'jitter' })
  ).avalanche();
  expect(jittered).toMatchObject({ cliff: undefined, failed: 0 });
});

test('an avalanche stays as it was drawn while the journal is thinned', async () => {
  const [app, steps] = [{ traffic: { visitors: { rate: 5 } } }, [{ at: 3000, expire: 'all' }]];
  const { avalanche } = await play(cachePictureSource('avalanche'), { app, steps, untilMs: 400_000 });
  expect(avalanche().load).toHaveLength(24);
  expect({ ...avalanche(), nowMs: 0 }).toEqual({ ...avalanche(13_000), nowMs: 0 });
});

test('recording the pictures leaves the run as it is', async () => {
  const scenario = withSteps(await readScenario(await cachePictureSource('stampede')), EXPIRE_HOT);
  const unwatched = new Run(scenario);
  await unwatched.advanceTo(msToNs(6000));
  const { run } = await play(cachePictureSource('stampede'), { steps: EXPIRE_HOT, untilMs: 6000 });
  expect(run.digest).toBe(unwatched.digest);
});
