import { expect, test } from 'vitest';
import { redscope } from './serve.ts';

const FAILOVER = `version: 1
topology: { mode: sentinel, sentinelConfig: { down-after-milliseconds: 2000 } }
load: [{ name: shop, rate: 100 }]
steps:
  - { at: 1s, kill: m1 }
  - { at: 5s, run: SENTINEL get-master-addr-by-name mymaster, node: s1 }
until: 6s
`;

test('--json prints one report per seed', async () => {
  const { status, stdout } = await redscope('run', FAILOVER, '--seeds', '3..4', '--json');
  const reports = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(status).toBe(0);
  expect(reports.map(({ seed }) => seed)).toEqual([3, 4]);
  expect(reports[0].digest).not.toBe(reports[1].digest);
  expect(reports[0]).toMatchObject({
    passed: true,
    replies: [{ at: 5000, node: 's1', reply: [expect.stringMatching(/^10\.0\.0\.[23]$/), '6379'] }],
    summary: { lostWrites: 0 },
  });
  expect(reports[0].summary.requests.failed).toBeGreaterThan(50);
  expect(JSON.parse((await redscope('run', FAILOVER, '--seed', '4', '--json')).stdout)).toEqual(reports[1]);
});

test.each([
  [FAILOVER.replace('kill: m1', 'kill: m2'), [], 'line 5, steps[0].kill: expected one of m1'],
  [FAILOVER, ['--seeds', '1..1000000000000'], 'of at most 1,000,000 seeds'],
  [`${FAILOVER}# ${'x'.repeat(6_000_000)}`, [], 'the file is longer than 2,000,000 characters'],
  [FAILOVER.replace('rate: 100', 'rate: 1000, writes: 1, valueSize: 16mb'), [], 'the run stopped at'],
  [FAILOVER, ['--seeds', '9..1'], 'Expected a range such as 1..200'],
])('bad input exits with 2 and says why (%#)', async (scenario, options, message) => {
  expect(await redscope('run', scenario, ...options)).toMatchObject({
    status: 2,
    stdout: '',
    stderr: expect.stringContaining(message),
  });
});

test('an expectation that fails exits with 1 and says what was found', async () => {
  const expectations = 'expect:\n  - { log: +switch-master }\n  - { master: m1 }\n';
  const { status, stdout } = await redscope('run', FAILOVER + expectations);
  expect(status).toBe(1);
  expect(stdout.match(/FAILED.*/g)).toEqual([
    expect.stringMatching(/expected { master: m1 }, but found r[12]$/),
  ]);
  expect(stdout).toMatch(/outage of [\d.]+s from .*: detect .*, elect .*, promote .*, reconnect /);
});
