import { expect, test } from 'vitest';
import { Run } from '../lab/run.ts';
import { checkScenario } from '../lab/scenario/check.ts';
import { Chart, ChartRunner } from './statechart.ts';

function door() {
  const chart = new Chart({
    initial: 'shut',
    anyState: { slam: [{ target: 'shut' }] },
    states: {
      shut: { on: { push: [{ guard: 'isLocked' }, { target: 'open', actions: ['creak'] }] } },
      open: { entry: 'light', on: {} },
    },
  });
  const owner = { isLocked: false, done: [] };
  const runner = new ChartRunner(
    chart,
    {
      guards: { isLocked: () => owner.isLocked },
      actions: { creak: () => owner.done.push('creak'), light: () => owner.done.push('light') },
      onTransition: (_, from) => owner.done.push(`left ${from}`),
    },
    owner,
  );
  return { owner, runner };
}

test('a rule without a target keeps the later rules from being tried', () => {
  const { owner, runner } = door();
  owner.isLocked = true;
  expect([runner.send('push'), runner.state, owner.done]).toEqual([false, 'shut', []]);
});

test("a rule's actions come before the entry action, and any state takes the shared rules", () => {
  const { owner, runner } = door();
  expect([runner.send('push'), runner.state]).toEqual([true, 'open']);
  expect(owner.done).toEqual(['left shut', 'creak', 'light']);
  expect([runner.send('push'), runner.send('slam'), runner.state]).toEqual([false, true, 'shut']);
});

test.each([
  ['a cluster election', 'cluster', ({ type }) => type === 'electionStarted'],
  ['a Sentinel failover', 'sentinel', ({ channel }) => channel === '+try-failover'],
  ['a sync', 'sentinel', ({ type }) => type === 'fullSyncFinished'],
])('an error in an action of %s stops the run', async (_, mode, isInAction) => {
  const steps = [
    { at: 0, restart: 'r2', wipe: true },
    { at: '10s', kill: 'm1' },
  ];
  const run = new Run(checkScenario({ version: 1, topology: { mode }, steps }));
  await run.advanceTo(0);
  run.world.reported.on((_, event) => {
    if (isInAction(event)) throw new Error('a fault in the engine');
  });
  await expect(run.advanceTo(60e9)).rejects.toThrow('a fault in the engine');
});
