import { expect, test } from 'vitest';
import { runToEnd } from '../report.ts';
import { checkScenario } from '../scenario/check.ts';

test('the diagnosis names the renamed command that holds a failover up', async () => {
  const topology = {
    mode: 'sentinel',
    replicas: 1,
    config: { 'rename-command': 'SLAVEOF ""' },
    sentinelConfig: { 'down-after-milliseconds': 1000 },
  };
  const { summary } = await runToEnd(
    checkScenario({ version: 1, topology, steps: [{ at: 0, kill: 'm1' }], until: 5000 }),
  );
  expect(summary.diagnoses[0].reasons[0]).toMatchObject({
    kind: 'commandRenamed',
    node: 'r1',
    command: 'SLAVEOF',
  });
});
