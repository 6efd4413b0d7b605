import { expect, test } from 'vitest';
import { msToNs } from '../../sim/time.ts';
import { lockTrial } from '../../lessons/lock-table.ts';
import { History } from '../history/history.ts';
import { lockLanesProbe, locksProbe } from '../probes/locks.ts';
import { Run } from '../run.ts';
import { checkScenario } from '../scenario/check.ts';
import { LockRecorder } from './recorder.ts';

async function play(scenario, untilMs) {
  const run = new Run(checkScenario({ version: 1, topology: { mode: 'standalone' }, ...scenario }));
  const history = new History(run, [LockRecorder]);
  await run.advanceTo(msToNs(untilMs));
  const news = history.events.news.items;
  const told = (kind) => news.filter((event) => event.kind === kind);
  const picture = lockLanesProbe.fromJournal({ history, nowMs: untilMs }, {});
  return { told, news, picture, state: locksProbe.fromJournal({ history, nowMs: untilMs }, {}).state };
}

test('one lost update is counted and told once, though it took two damaging writes', async () => {
  const { told, state } = await play(lockTrial('lua', 'pause'), 20_000);
  expect(told('lostUpdate')).toHaveLength(1);
  expect(state.counts).toMatchObject({ lostUpdates: 1, damaged: 2, updates: state.value + 1 });
});

test('a free lock is not called stuck because its only waiter is frozen', async () => {
  const steps = [{ at: 0, breakpoint: 'w1', before: 'acquire', do: 'pause', for: '20s' }];
  const { told, state } = await play({ locks: { kind: 'lua', workers: 1 }, steps }, 22_000);
  expect(told('lockStuck')).toEqual([]);
  expect(state.counts.acquisitions).toBe(1);
});

test('once a stuck lock is freed, the narration says who has it', async () => {
  const steps = [
    { at: '2s', kill: 'w1' },
    { at: '15s', run: 'DEL lock', node: 'm1', client: 'console' },
  ];
  const { news } = await play({ locks: { kind: 'setnx' }, steps }, 16_000);
  expect(news.slice(-2).map(({ kind }) => kind)).toEqual(['lockStuck', 'lockTaken']);
});

test('an old master that comes back empty takes no lease away from the new one', async () => {
  const topology = { mode: 'sentinel', replicas: 1, sentinelConfig: { 'down-after-milliseconds': 500 } };
  const steps = [
    { at: '1s', kill: 'm1' },
    { at: '6s', restart: 'm1', wipe: true },
  ];
  const { told, state } = await play({ topology, locks: { kind: 'lua' }, steps }, 7000);
  expect(state.copies.map(({ role }) => role)).toEqual(['master', 'master']);
  expect(state.workers.find(({ phase }) => phase === 'holding').leaseEndMs).toBeGreaterThan(7000);
  expect(told('lockLost')).toEqual([]);
});

test('a breakpoint on a line that the lock lacks can strike at the next one', async () => {
  const steps = [{ at: 0, breakpoint: 'w1', before: 'expire', orLater: true, do: 'kill' }];
  const { told } = await play({ locks: { kind: 'lua' }, steps }, 1000);
  expect(told('breakpointHit')).toMatchObject([{ subject: 'read' }]);
});

test.each([
  ['lua', 1, ['m1'], true],
  ['redlock', 5, ['m1', 'm2'], false],
  ['redlock', 5, ['m1', 'm2', 'm3'], true],
])('under %s on %i masters, with %j dead, Redis is called down: %s', async (kind, masters, dead, isDown) => {
  const steps = dead.map((kill) => ({ at: '1s', kill }));
  const { picture } = await play({ topology: { mode: 'standalone', masters }, locks: { kind }, steps }, 2000);
  expect(picture.isRedisDown).toBe(isDown);
});

test("the fair lock's waiters move up its queue, and get the lock in that order", async () => {
  const { picture } = await play({ locks: { kind: 'fair', workers: 4 } }, 10_000);
  expect(picture.workers[3].places.map(({ value }) => value)).toEqual([3, 2, 1]);
  expect(picture.workers[2].places.at(1)).toMatchObject({ value: 1 });
  expect(picture.workers[2].holds[0].fromMs).toBeCloseTo(picture.workers[3].places[2].fromMs, -1);
});
