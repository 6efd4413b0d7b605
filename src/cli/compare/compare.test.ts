import { existsSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkScenario } from '../../lab/scenario/check.ts';
import { labAccountOf } from './account.ts';
import { commonGroundOf } from './common-ground.ts';
import { compareAccounts } from './differences.ts';
import { Sandbox } from './sandbox.ts';
import { sideBySide } from './side-by-side.ts';

const scenarioWith = (fields) => checkScenario({ version: 1, topology: { mode: 'replication' }, ...fields });

describe('what real processes cannot run is named, and left out of both runs', () => {
  test.each([
    [{ cut: [['m1'], ['r1']] }, 'it cannot do cut'],
    [{ kill: 'shop' }, 'shop is not one of the starting servers'],
    [{ run: 'REPLICAOF elsewhere 6379', node: 'r1' }, 'an address that no node has'],
    [{ run: 'FAILOVER TIMEOUT 5 TO r1 1', node: 'm1' }, 'an address that no node has'],
    [{ run: 'CONFIG SET hz 5 bind *', node: 'm1' }, 'the command sets bind'],
  ])('%j', (action, reason) => {
    const kept = { at: 2000, run: 'REPLICAOF r2 6379', node: 'r1' };
    const whole = scenarioWith({ load: [{ name: 'shop', rate: 1 }], steps: [{ at: 1000, ...action }, kept] });
    const { scenario, leftOut } = commonGroundOf(whole);
    expect(leftOut).toEqual(['load', expect.stringContaining(reason)]);
    expect([scenario.load, scenario.steps]).toEqual([undefined, [kept]]);
  });

  test('directives that reach outside its folder', () => {
    const topology = { mode: 'standalone', config: { DIR: '/data', hz: 20, 'slave-announce-ip': 'a' } };
    const { scenario, leftOut } = commonGroundOf(scenarioWith({ topology }));
    expect(leftOut).toEqual(['the setting DIR', 'the setting slave-announce-ip']);
    expect(scenario.topology.config).toEqual({ hz: 20 });
  });

  test('the limits of a host, which a real server would not have', () => {
    const topology = { mode: 'standalone', hosts: { m1: { memory: '8mb', disk: '1mb' } } };
    const { scenario, leftOut } = commonGroundOf(scenarioWith({ topology }));
    expect(leftOut).toEqual(['the size of disks', 'the memory of hosts']);
    expect(scenario.topology.hosts).toEqual({ m1: {} });
  });

  test('also among what the sentinels are told of one master', () => {
    const sentinelConfig = { logfile: 'elsewhere.log', 'parallel-syncs': 2 };
    const topology = { mode: 'sentinel', nodes: { m1: { sentinelConfig } } };
    const { scenario, leftOut } = commonGroundOf(scenarioWith({ topology }));
    expect(leftOut).toEqual(['the setting logfile']);
    expect(scenario.topology.nodes.m1.sentinelConfig).toEqual({ 'parallel-syncs': 2 });
  });
});

describe('a real run differs only where no seed did the same', () => {
  const scenario = scenarioWith({ steps: [{ at: 1000, kill: 'm1' }] });
  const account = (events) => ({
    logs: Object.entries(events).map(([text, ms]) => ({ at: 1000 + Number(ms), node: 's1', text })),
    replies: [],
  });
  const seeds = [account({ '+tilt': 100, '+new-epoch': 300 }), account({ '+tilt': 400, '+new-epoch': 500 })];

  test.each([
    [{ '+tilt': 250, '+new-epoch': 520 }, []],
    [{ '+tilt': 250, '+new-epoch': 600 }, ['later than any seed']],
    [{ '+new-epoch': 310, '+tilt': 390 }, ['after "+new-epoch", unlike any seed']],
    [{ '+tilt': 250, '-tilt': 260 }, ['only on real Redis', 'only in the lab']],
  ])('%j', (real, differences) => {
    const [phase] = compareAccounts(scenario, account(real), seeds).phases;
    expect(phase.milestones.flatMap(({ difference }) => difference ?? [])).toEqual(differences);
  });
});

test('replies are compared with addresses as names, and shown where they differ', async () => {
  const steps = ['ROLE', 'DBSIZE'].map((run) => ({ at: 10, run, node: 'r1' }));
  const scenario = scenarioWith({ steps, until: 20 });
  const lab = await labAccountOf(scenario);
  const text = sideBySide(compareAccounts(scenario, { logs: [], replies: [lab.replies[0], '7'] }, [lab]));
  expect(text).toContain('r1> ROLE: the same, [slave m1 connected 0]');
  expect(text).toContain('r1> DBSIZE: different\n  real  7\n  lab   0');
});

test('the seeds start at different points within a wall second, as real runs do', async () => {
  const topology = { mode: 'standalone' };
  const steps = [{ at: 0, run: 'TIME', node: 'm1' }];
  const accounts = [1, 2, 3, 4].map((seed) =>
    labAccountOf(scenarioWith({ seed, topology, steps, until: 5 })),
  );
  const micros = (await Promise.all(accounts)).map(({ replies }) => Number(/ (\d+)/.exec(replies[0])[1]));
  expect(Math.max(...micros) - Math.min(...micros)).toBeGreaterThan(100_000);
});

test('closing a sandbox ends its processes, stopped ones too, and removes its folder', async () => {
  const sandbox = new Sandbox();
  const child = sandbox.spawn('sleep', ['100'], sandbox.folder);
  child.kill('SIGSTOP');
  await sandbox.close();
  expect([child.signalCode, existsSync(sandbox.folder)]).toEqual(['SIGKILL', false]);
});
