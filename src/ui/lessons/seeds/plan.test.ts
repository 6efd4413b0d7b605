import { expect, test } from 'vitest';
import { runToEnd } from '../../../lab/report.ts';
import { checkScenario } from '../../../lab/scenario/check.ts';
import { isStillFailing, planFor, runNextSeed } from './plan.ts';

async function firstSeeds(topology, steps, count = 1) {
  const plan = planFor(checkScenario({ version: 1, topology, load: [{ rate: 10 }], steps, until: '36s' }));
  const [done, spans] = [[], []];
  const run = async (scenario) => {
    spans.push(scenario.until);
    return (await runToEnd(scenario)).summary;
  };
  while (done.length < count) done.push(await runNextSeed(plan, done, run));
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
