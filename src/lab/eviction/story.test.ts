import { expect, test } from 'vitest';
import { msToNs, nsToMs } from '../../sim/time.ts';
import { EVICTION_LAB } from '../../lessons/eviction.ts';
import { History } from '../history/history.ts';
import { command } from '../lab.ts';
import { evictionProbe, EvictionRecorder, hitsProbe } from '../probes/eviction.ts';
import { Run } from '../run.ts';
import { checkScenario } from '../scenario/check.ts';

async function fullServer() {
  const run = new Run(checkScenario({ ...EVICTION_LAB, variants: undefined }));
  const history = new History(run, [EvictionRecorder]);
  const context = (nowMs = nsToMs(run.nowNs)) => ({ history, nowMs });
  await run.advanceTo(msToNs(12_000));
  return {
    run,
    context,
    story: (nowMs?) => evictionProbe.fromJournal(context(nowMs), { node: 'm1' }),
    set: (name, value) => command(run, 'm1', ['CONFIG', 'SET', name, value]),
    wait: (ms) => run.advanceTo(run.nowNs + msToNs(ms)),
  };
}

test('after a change of policy, the scores left in the pool keep the unit that they were taken in', async () => {
  const { story, set, wait } = await fullServer();
  await set('maxmemory-policy', 'volatile-ttl');
  expect(story().census.usedBytes).toBeGreaterThan(0.99 * story().census.maxBytes);
  while (story().evictions.length === 0) await wait(1);
  const [{ pool, leftoverCount }] = story().evictions;
  const leftovers = pool.filter(({ measure }) => measure === 'idle');
  expect(leftoverCount).toBe(leftovers.length);
  expect(leftoverCount).toBeGreaterThan(5);
  for (const { amount } of pool) expect(amount).toBeCloseTo(450, -3);
  for (const { amount } of leftovers) expect(amount).toBeLessThanOrEqual(13);
});

test('keys that LFU left are counted as misread under LRU until they are used or go', async () => {
  const { story, set, wait } = await fullServer();
  await set('maxmemory-policy', 'allkeys-lfu');
  expect(story().misreadCount).toBeCloseTo(story().census.keyCount, -1);
  await set('maxmemory-policy', 'allkeys-lru');
  expect(story().misreadCount).toBeLessThan(3);
  await wait(5000);
  expect(story().misreadCount).toBe(0);
});

test.each([
  [{ run: 'CONFIG SET maxmemory 16mb', node: 'm1' }, 'calm'],
  [{ run: 'CONFIG SET maxmemory 0', node: 'm1' }, 'unlimited'],
  [{ run: 'FLUSHALL', node: 'm1' }, 'calm'],
  [{ restart: 'm1' }, 'calm'],
  [{ replace: 'm1' }, 'calm'],
  [{ kill: 'm1' }, 'down'],
  [{ powerOff: 'm1' }, 'down'],
])('after %j no old victim is shown, but seeking back shows it again', async (action, condition) => {
  const { run, story, wait } = await fullServer();
  const { evictions } = story();
  expect(evictions).not.toEqual([]);
  await run.do(action);
  await wait(20);
  expect(story()).toMatchObject({ condition, evictions: [] });
  expect(story().census === undefined).toBe(condition === 'down');
  expect(story(11_999.999).evictions).toEqual(evictions);
});

test('a server that was full stops being called so once it has room, even with no command since', async () => {
  const { run, story, set, wait } = await fullServer();
  await set('maxmemory-policy', 'noeviction');
  await wait(1000);
  await run.do({ traffic: 'visitors', rate: 0 });
  await wait(20);
  expect(story().condition).toBe('outOfMemory');
  await set('maxmemory', '16mb');
  expect(story().condition).toBe('calm');
});

test('a dead server has no recent hit ratio', async () => {
  const { run, context, wait } = await fullServer();
  await run.do({ kill: 'm1' });
  await wait(3000);
  const { recent, overall } = hitsProbe.fromJournal(context(), {
    node: 'm1',
    of: 'engine',
    stepMs: 500,
    windowMs: 2000,
  });
  expect(recent).toBeNaN();
  expect(overall).toBeGreaterThan(0.5);
});
