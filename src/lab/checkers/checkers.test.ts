import { describe, expect, test } from 'vitest';
import { msToNs } from '../../sim/time.ts';
import { runToEnd } from '../report.ts';
import { Run } from '../run.ts';
import { checkScenario } from '../scenario/check.ts';
import { readScenario } from '../scenario/read.ts';
import { toYaml } from '../scenario/write.ts';
import { Checkers } from './checkers.ts';
import { judge } from '../conditions/judge.ts';

const FAILOVER = {
  version: 1,
  topology: { mode: 'sentinel', sentinelConfig: { 'down-after-milliseconds': 1000 } },
  load: [{ name: 'shop', rate: 100, keys: 20, writes: 0.5 }],
  steps: [
    { at: 500, run: 'INCRBY n 7', node: 'm1' },
    { at: 600, run: 'GET n', node: 'r1' },
    { at: 1000, kill: 'm1' },
    { at: 6000, restart: 'm1' },
  ],
  until: 7000,
};

async function watched(scenario, untilMs) {
  const checkers = new Checkers(new Run(checkScenario(scenario)));
  await checkers.run.advanceTo(msToNs(untilMs));
  return checkers;
}

const whole = await watched(FAILOVER, 7000);
const half = await watched(FAILOVER, 1500);
const checked = (condition) => checkScenario({ ...FAILOVER, expect: [condition] }).expect[0];

test('checkers leave the digest as it is', async () => {
  const bare = new Run(checkScenario(FAILOVER));
  await bare.advanceTo(msToNs(7000));
  expect(whole.run.digest).toBe(bare.digest);
});

describe('an outage', () => {
  test('under Sentinel is split at the quorum, the election and the confirmed promotion', async () => {
    const { logs, summary } = await runToEnd(checkScenario(FAILOVER));
    const [{ fromMs, toMs, phases, failedCount }] = summary.outages;
    const at = (start) => logs.find(({ text }) => text.startsWith(start)).at;
    expect(summary.outages).toHaveLength(1);
    expect(fromMs).toBeCloseTo(1000, -2);
    expect(failedCount).toBe(summary.requests.failed + summary.requests.unknown);
    expect(fromMs + phases.detect).toBeCloseTo(at('+odown'));
    expect(phases.elect).toBeCloseTo(at('+elected-leader') - at('+odown'));
    expect(phases.promote).toBeCloseTo(at('+promoted-slave') - at('+elected-leader'));
    expect(toMs - phases.reconnect).toBeCloseTo(at('+promoted-slave'));
    expect(summary.outageMs).toBeCloseTo(toMs - fromMs);
  });

  test('of one shard is one, though the others answer', async () => {
    const topology = { mode: 'cluster', config: { 'cluster-node-timeout': 1000 } };
    const { logs, summary } = await runToEnd(
      checkScenario({ ...FAILOVER, topology, steps: [{ at: 1000, kill: 'm1' }] }),
    );
    const at = (part) => logs.find(({ text }) => text.includes(part)).at;
    expect(summary.outages).toMatchObject([
      { isOver: true, phases: { elect: expect.closeTo(at('election won') - at('as failing')) } },
    ]);
  });

  test('with no failover has no phases, and is not over while requests fail', async () => {
    const steps = [
      { at: 500, kill: 'm1' },
      { at: 1000, restart: 'm1' },
      { at: 5000, kill: 'm1' },
    ];
    const { summary } = await runToEnd(
      checkScenario({ ...FAILOVER, topology: { mode: 'standalone' }, steps }),
    );
    expect(summary.outages).toMatchObject([
      { isOver: true, phases: undefined },
      { isOver: false, toMs: 7000 },
    ]);
  });
});

test('a master that comes back is a rival, and not the rightful one', () => {
  const { masters, splitBrains } = whole.account.masters.at(7000);
  expect(splitBrains).toEqual([['m1', ...masters]]);
  expect(whole.account.twoMastersMs).toBeCloseTo(1000, -2.5);
  expect(whole.account.masters.at(5900).splitBrains).toEqual([]);
});

test('stale reads are those that a client could tell from the values', async () => {
  const load = [{ name: 'shop', rate: 100, keys: 20, writes: 0.2, readFrom: 'replicas' }];
  const steps = [{ at: 1000, cut: [['m1'], ['r1']] }];
  const checkers = new Checkers(
    new Run(checkScenario({ version: 1, topology: { mode: 'replication' }, load, steps })),
  );
  const written = new Map();
  const serialOf = (value) => Number(value?.split(':')[1] ?? 0);
  // A write may be acknowledged while the read is under way, and then either answer is right.
  let [sureCount, possibleCount] = [0, 0];
  checkers.run.world.requestDone.on((_, { key, args, isWrite, reply, startedNs }) => {
    const latest = written.get(key);
    if (isWrite) written.set(key, { serial: serialOf(args[2]), atNs: checkers.nowNs });
    if (isWrite || !(serialOf(reply) < latest?.serial)) return;
    possibleCount++;
    if (latest.atNs < startedNs) sureCount++;
  });
  await checkers.run.advanceTo(msToNs(4000));
  const { staleReads } = checkers.account;
  expect(sureCount).toBeGreaterThan(50);
  expect(staleReads.servedBy('r1')).toBeGreaterThanOrEqual(sureCount);
  expect(staleReads.servedBy('r1')).toBeLessThanOrEqual(possibleCount);
  expect(staleReads.servedBy('r2')).toBe(0);
});

test('waiting for a disk is not counted as work', async () => {
  const steps = [
    { at: 1000, slow: 'm1', fsync: 150 },
    { at: 1090, run: 'SAVE', node: 'm1' },
  ];
  const scenario = { version: 1, topology: { mode: 'standalone', cpu: 100 }, load: [{ rate: 100 }], steps };
  const { ledger, run } = await watched(scenario, 2000);
  const busyMs = ledger.value('busy', { of: 'm1', fromMs: 0, toMs: 2000 });
  const cpuMs = run.world.nodes.get('m1').process.cpuNs / 1e6;
  expect(busyMs).toBeLessThan(cpuMs);
  expect(busyMs).toBeGreaterThan(0.7 * cpuMs);
});

describe('a condition', () => {
  test.each([
    [{ log: '+switch-master', node: 's1' }, false, true],
    [{ log: '+switch-master', atLeast: 4 }, false, false],
    [{ log: ['+odown', '+elected-leader'] }, false, true],
    [{ log: ['+switch-master', '+try-failover'] }, false, false],
    [{ log: '+odown', after: '5s' }, false, false],
    [{ noLog: '+odown' }, true, false],
    [{ noLog: '+odown', before: '2s' }, true, true],
    [{ figure: 'errors', before: '1s', is: 0 }, true, true],
    [{ figure: 'ok', of: 'shop', after: '5s', atLeast: 150, atMost: 250 }, false, true],
    [{ figure: 'outage', atLeast: '1s', atMost: '4s' }, false, true],
    [{ figure: 'keys', of: 'r1', atLeast: 15, peak: true }, true, true],
    [{ figure: 'commands', of: 'm1', atLeast: 80 }, true, true],
    [{ figure: 'cpu', of: 'm1', atMost: '5%' }, true, true],
    [{ error: 'Connection refused', of: 'shop' }, true, true],
    [{ error: 'READONLY' }, false, false],
    [{ master: ['r1', 'r2'] }, false, true],
    [{ master: 'm1', before: 900 }, true, true],
    [{ reply: 'get n', is: 7 }, true, true],
    [{ reply: 'INCRBY', atLeast: 8 }, false, false],
    [{ reply: 'GET n', node: 'r2' }, false, false],
    [{ did: 'restart', node: 'm1' }, false, true],
    [{ any: [{ did: 'pause' }, { log: '+odown' }] }, false, true],
    [{ all: [{ did: 'kill' }, { not: { log: '+odown' } }] }, true, false],
  ])('%j is %s at 1.5 s and %s at the end', (condition, isMetEarly, isMetAtEnd) => {
    const early = judge(checked(condition), whole, 1500);
    expect([early.isMet, judge(checked(condition), whole, 7000).isMet]).toEqual([isMetEarly, isMetAtEnd]);
    expect(early).toEqual(judge(checked(condition), half, 1500));
  });

  test('that fails is told with what was found', async () => {
    const conditions = [
      { figure: 'twoMasters', atLeast: '2s' },
      { did: 'kill' },
      { log: ['+odown', '+tilt'] },
    ];
    const { passed, failures } = await runToEnd(checkScenario({ ...FAILOVER, expect: conditions }));
    expect(passed).toBe(false);
    expect(failures).toEqual([
      expect.stringMatching(/^expected { figure: twoMasters, atLeast: 2s }, but found (1s|900ms)$/),
      'expected { log: ["+odown","+tilt"] }, but found no "+tilt" after "+odown"',
    ]);
  });

  test('survives being written out', async () => {
    const conditions = [
      {
        any: [
          { figure: 'cpu', of: 'm1', after: '1s', atLeast: '95%' },
          { reply: 'GET', is: null },
        ],
      },
    ];
    const scenario = checkScenario({ ...FAILOVER, expect: conditions });
    expect(await readScenario(toYaml(scenario))).toEqual(scenario);
  });

  test.each([
    [{ lostWrites: 0 }, 'expect[0]: expected a condition (log, noLog'],
    [{ figure: 'lost' }, 'expect[0].figure: expected one of ok, failed'],
    [{ figure: 'lostWrites', atMost: '5s' }, 'expect[0].atMost: expected a number'],
    [{ figure: 'lostWrites', of: 'm1' }, 'lostWrites belongs to the whole run'],
    [{ any: [{ master: 'm9' }] }, 'expect[0].any[0].master: expected one of m1'],
    [{ log: 'x', after: 2, before: 1 }, 'must not be earlier than after'],
    [Array.from({ length: 99 }).reduce((not) => ({ not }), { log: 'x' }), 'nested too deeply'],
  ])('that is unsound is refused (%#)', (condition, message) => {
    expect(() => checked(condition)).toThrow(message);
  });
});
