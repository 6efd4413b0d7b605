import { expect, test } from 'vitest';
import { runToEnd } from '../lab/report.ts';
import { checkScenario } from '../lab/scenario/check.ts';
import { verdict } from './report-text.ts';

test('a client that dials an old address is named, and its master is not blamed', async () => {
  const scenario = checkScenario({
    version: 1,
    topology: { mode: 'standalone' },
    load: [{ name: 'shop' }],
    steps: [{ at: '1s', restart: 'm1', newIp: true }],
    until: '6s',
  });
  expect(verdict(await runToEnd(scenario), 6000)).toContainEqual(
    expect.stringMatching(/^ {2}shop cannot use its master: m1 is running at a new address/),
  );
});
