import { expect, test } from 'vitest';
import { runToEnd } from '../report.ts';
import { checkScenario } from '../scenario/check.ts';

const FAILOVER = {
  version: 1,
  topology: { mode: 'sentinel', sentinelConfig: { 'down-after-milliseconds': 1000 } },
  network: { latency: 20 },
  load: [{ name: 'shop', rate: 200, writes: 1, keys: 100_000 }],
  steps: [
    { at: '1s', kill: 'm1' },
    { at: '6s', restart: 'm1' },
  ],
  until: '30s',
};
const failuresOf = async (scenario, ...conditions) =>
  (await runToEnd(checkScenario({ ...scenario, expect: conditions }))).failures;

test('every check holds after a clean failover, while the load goes on', async () => {
  const checks = ['oneVotePerEpoch', 'oneWinnerPerEpoch', 'converged'].map((check) => ({ check }));
  expect(await failuresOf(FAILOVER, ...checks)).toEqual([]);
  const steps = [...FAILOVER.steps, { at: '25s', load: 'shop', rate: 0 }];
  expect(await failuresOf({ ...FAILOVER, steps }, { check: 'lostWritesCounted' })).toEqual([]);
});

test('convergence is judged at the end of its window', async () => {
  expect(
    await failuresOf(FAILOVER, { check: 'converged', before: 950 }, { check: 'converged', before: '3s' }),
  ).toEqual(['expected { check: converged, before: 3s }, but found that m1 is not running']);
});

test('replicas are compared in every database and for every type', async () => {
  const on = (node, at, run) => ({ at, run, node });
  const scenario = {
    version: 1,
    topology: { mode: 'sentinel', config: { 'replica-read-only': 'no' } },
    steps: [
      on('m1', 0, 'SELECT 3'),
      on('m1', 1, 'HSET h f 1'),
      on('r1', 2000, 'SELECT 3'),
      on('r1', 2001, 'HSET h f 2'),
    ],
    until: 3000,
  };
  expect(await failuresOf(scenario, { check: 'converged', before: 1500 }, { check: 'converged' })).toEqual([
    'expected { check: converged }, but found that r1 has other data than m1',
  ]);
});

test('the count of lost writes is not vouched for where keys go for other reasons', async () => {
  const steps = [{ at: '1s', run: 'FLUSHALL', node: 'm1' }];
  expect(
    await failuresOf({ ...FAILOVER, steps, until: '2s' }, { not: { check: 'lostWritesCounted' } }),
  ).toEqual([expect.stringContaining('a step may have changed keys')]);
});
