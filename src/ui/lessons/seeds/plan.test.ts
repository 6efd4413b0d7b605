import { expect, test } from 'vitest';
import { runToEnd } from '../../../lab/report.ts';
import { checkScenario } from '../../../lab/scenario/check.ts';
import { isStillFailing, planFor, runSeeds } from './plan.ts';

async function firstSeeds(topology, steps, count = 1) {
  const plan = planFor(checkScenario({ version: 1, topology, load: [{ rate: 10 }], steps, until: '36s' }));
  const [done, spans] = [[], []];
  const run = async (scenario) => {
    spans.push(scenario.until);
    return (await runToEnd(scenario)).summary;
  };
  await runSeeds(plan, [run], done, count, () => {});
  return { done, spans };
}

test.each([5000, 30_000])(
  'a kill just before the end is followed until its failover of %i ms is over',
  async (ms) => {
    const topology = { mode: 'sentinel', sentinelConfig: { 'down-after-milliseconds': ms } };
    const { done } = await firstSeeds(topology, [{ at: '35s', kill: 'm1' }]);
    expect(isStillFailing(done[0])).toBe(false);
    expect(done[0].outageMs).toBeGreaterThan(ms);
  },
);

test('an outage that never ends is marked, and only the first seed waits long for it', async () => {
  const { done, spans } = await firstSeeds({ mode: 'sentinel', replicas: 0 }, [{ at: '1s', kill: 'm1' }], 2);
  expect(done.map(isStillFailing)).toEqual([true, true]);
  expect(spans).toEqual([36_000, 96_000, 456_000, 36_000]);
});

test.each([1, 2])(
  'lanes change nothing when seeds recover from the one numbered %i on',
  async (firstGood) => {
    const plan = planFor(checkScenario({ version: 1, topology: { mode: 'sentinel' } }));
    // Earlier seeds take longer, so that they finish out of order.
    const run = async ({ seed, until }) => {
      await new Promise((resolve) => setTimeout(resolve, 10 - 2 * seed));
      return { seed, until, outages: [{ isOver: seed >= firstGood && until > plan.scenario.until }] };
    };
    const [one, three] = [[], []];
    await runSeeds(plan, [run], one, 4, () => {});
    await runSeeds(plan, [run, run, run], three, 4, () => {});
    expect(three).toEqual(one);
    expect(one.map(isStillFailing)).toEqual(Array(4).fill(firstGood > 1));
  },
);
