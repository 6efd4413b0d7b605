import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runToEnd } from '../../report.ts';
import { checkScenario } from '../../scenario/check.ts';
import { CAUSE_KINDS } from './cause-kinds.ts';
import { drill } from './drill.ts';
import { CLUSTER, drilled, failuresOf, onHosts, rowsOf, SENTINEL, sentinel, THREE_HOSTS } from './testing.ts';
import { playLoss } from './trial.ts';

const NAME_FROM_THE_CODE = /[a-z][A-Z]|priority-zero/;
const NODES = { lose: ['node'] };

describe('a sound deployment', () => {
  test('passes under Sentinel, and a row replays to its own figures', async () => {
    const report = await drilled(sentinel({ nodes: THREE_HOSTS, supervisor: 'docker' }));
    expect([report.verdict, failuresOf(report), report.rows.length]).toEqual(['pass', [], 19]);
    const rows = rowsOf(report);
    expect(rows['host b'].outageMs.worst).toBe(0);
    expect(rows['node m1'].outageMs.worst).toBeGreaterThan(3000);
    expect(rows['node m1 crashes'].outageMs.worst).toBeLessThan(1000);
    expect(rows['host a'].afterwards).toEqual({ canFailOver: true });
    const { lostWrites, scenario } = rows['network of a'];
    expect(lostWrites.worst).toBeGreaterThan(30);
    expect((await runToEnd(checkScenario(scenario))).summary.lostWrites).toBe(lostWrites.worst);
  });

  test('passes as a cluster, which cannot lose that shard again', async () => {
    const report = await drilled({
      topology: { ...CLUSTER, nodes: onHosts({ a: 'm1 r3', b: 'm2 r1', c: 'm3 r2' }) },
    });
    expect([report.verdict, failuresOf(report)]).toEqual(['pass', []]);
    expect(rowsOf(report)['node m1'].afterwards).toMatchObject({
      canFailOver: false,
      cause: { en: 'r1 has no replica left.' },
    });
  });

  test('has the same rows beside an unrelated server, and on any number of lanes', async () => {
    const alone = await drilled(sentinel({}), NODES);
    const scenario = checkScenario({ version: 1, ...sentinel({ spares: 1 }) });
    const beside = await drill(scenario, { ...NODES, seeds: [1, 1] }, [playLoss, playLoss, playLoss]);
    const figuresOf = ({ rows }) => rows.map(({ scenario: _, ...row }) => row);
    expect(figuresOf(beside)).toEqual(figuresOf(alone));
    expect(beside.remarks[0].en).toContain('Nothing uses n1');
  });
});

test.each([
  ['protectedMode', { config: { 'protected-mode': 'yes' } }],
  ['boundToLoopback', { nodes: { m1: { config: { bind: '127.0.0.1' } } } }],
  ['passwordMismatch', { config: { requirepass: 'a' }, sentinelConfig: { 'auth-pass': 'a' } }],
  ['passwordMismatch', { config: { requirepass: 'a', masterauth: 'a' } }],
  ['wrongAddress', { nodes: { r2: { config: { 'replica-announce-ip': '127.0.0.1' } } } }],
  ['wrongAddress', { nodes: { s2: { config: { 'announce-ip': '10.9.9.9' } } } }],
  ['readOnlyConfig', { nodes: { s3: { configFile: 'readOnly' } } }],
  ['commandRenamed', { config: { 'rename-command': 'PUBLISH ""' } }],
  ['minReplicas', { config: { 'min-replicas-to-write': 3 } }],
])('it is broken before any loss, by %s', async (kinds, more) => {
  const report = await drilled(sentinel(more), NODES);
  expect([report.verdict, failuresOf(report)[0]]).toEqual(['fail', `before any loss: broken ${kinds}`]);
  for (const { text } of report.causes) expect(text.zh).not.toMatch(NAME_FROM_THE_CODE);
});

test.each([
  [
    'node m1: staysDown noSentinel',
    { topology: { mode: 'replication', supervisor: 'docker', config: SENTINEL.config } },
  ],
  ['node m1: staysDown commandRenamed', sentinel({ config: { 'rename-command': 'SLAVEOF ""' } })],
  ['node m1: staysDown commandRenamed', sentinel({ config: { 'rename-command': 'CONFIG secret' } })],
  ['node m1: staysDown priorityZero', sentinel({ config: { 'replica-priority': 0 } })],
  ['node m1: staysDown quorum', sentinel({ quorum: 4 })],
  ['node r1: staysDown minReplicas', sentinel({ replicas: 1, config: { 'min-replicas-to-write': 1 } })],
  [
    'node m1 crashes: losesData emptyRestart',
    sentinel({ supervisor: 'docker', config: { appendonly: 'no' } }),
  ],
  [
    'successor of m1 restarts: staysDown demotedAtRestart',
    sentinel({ replicas: 1, nodes: { r1: { configFile: 'none' } } }),
  ],
  [
    'successor of m1 restarts: cannotRejoin passwordMismatch',
    sentinel({
      config: { requirepass: 'a', masterauth: 'a' },
      sentinelConfig: { ...SENTINEL.sentinelConfig, 'auth-pass': 'a' },
      nodes: { m1: { config: { masterauth: '' } } },
    }),
  ],
  ['node m3: staysDown noReplica fullCoverage', { topology: { ...CLUSTER, replicas: [1, 1, 0] } }],
  [
    'node m1: staysDown noFailoverSetting fullCoverage',
    { topology: { ...CLUSTER, nodes: { r1: { config: { 'cluster-replica-no-failover': 'yes' } } } } },
  ],
])('it finds that %s', async (failure, scenario) => {
  const report = await drilled(scenario, NODES);
  expect(failuresOf(report)).toContain(failure);
  for (const { text } of report.causes) expect(text.zh).not.toMatch(NAME_FROM_THE_CODE);
});

test.each([
  ['colocated majority', CLUSTER, { a: 'm1 m2', b: 'm3 r1', c: 'r2 r3' }],
  ['colocated fullCoverage', CLUSTER, { a: 'm1 r1', b: 'm2 r3', c: 'm3 r2' }],
  ['colocated majority quorum', SENTINEL, { a: 'm1 s1 s2', b: 'r1', c: 'r2 s3' }],
])('it finds too much on one host: %s', async (kinds, topology, hosts) => {
  const report = await drilled(
    { topology: { ...topology, nodes: onHosts(hosts) } },
    { lose: ['host', 'network'] },
  );
  expect(failuresOf(report)).toEqual([`host a: staysDown ${kinds}`, `network of a: staysDown ${kinds}`]);
});

test.each([
  [
    undefined,
    /has no sentinel auth-pass line, so it cannot log in to \w+\. The same is true of s\d and s\d\.$/,
  ],
  ['b', /its sentinel auth-pass does not match the password of \w+\. The same is true of s\d and s\d\.$/],
])('sentinels whose auth-pass is %s are all named', async (password, cause) => {
  const sentinelConfig = { ...SENTINEL.sentinelConfig, ...(password && { 'auth-pass': password }) };
  const report = await drilled(
    sentinel({ config: { requirepass: 'a', masterauth: 'a' }, sentinelConfig }),
    NODES,
  );
  expect(report.causes[0].text.en).toMatch(cause);
  expect(report.summary.en).toContain('Writes succeed, but');
});

test('two sentinels are too few wherever they run, and slots without a master are named', async () => {
  const two = sentinel({ sentinels: 2, nodes: onHosts({ a: 'm1 s1', b: 'r1 s2' }) });
  expect(failuresOf(await drilled(two, { lose: ['host'] }))).toEqual(['host a: staysDown majority quorum']);
  const nodes = { m1: { slots: '100-5460' } };
  expect(failuresOf(await drilled({ topology: { ...CLUSTER, nodes } }, NODES))).toEqual([
    'before any loss: broken unassignedSlots fullCoverage',
  ]);
});

test('it loses zones, and refuses to pass when there is none to lose', async () => {
  const hosts = { a: { zone: 'east' }, b: { zone: 'east' }, c: { zone: 'west' } };
  const report = await drilled(sentinel({ nodes: THREE_HOSTS, hosts }), { lose: ['zone'] });
  expect(failuresOf(report)).toEqual(['zone east: staysDown colocated majority quorum']);
  await expect(drilled(sentinel({}), { lose: ['zone'] })).rejects.toThrow('no zone');
});

test('the machine that an import assumed is said once, and each node is still lost', async () => {
  const scenario = {
    ...sentinel({ nodes: onHosts({ box: 'm1 r1 r2 s1 s2 s3' }) }),
    imported: { assumesOneMachine: true },
  };
  const [whole, ofNodes] = [await drilled(scenario), await drilled(scenario, NODES)];
  expect([failuresOf(whole), whole.rows.length]).toEqual([['host box: staysDown oneMachine'], 8]);
  const mentions = ({ remarks }) => remarks.filter(({ en }) => en.includes('one machine')).length;
  expect([mentions(whole), mentions(ofNodes), ofNodes.verdict]).toEqual([0, 1, 'pass']);
  expect((await drilled(scenario, { lose: ['node', 'network'] })).verdict).toBe('pass');
});

describe('what is unknown is no pass:', () => {
  test('a line that the import did not understand', async () => {
    const unknowns = [
      { file: 'run.sh', line: 3, subject: 'sed', why: { en: 'Not followed.', zh: '未执行。' } },
    ];
    const report = await drilled({ ...sentinel({}), imported: { unknowns } }, NODES);
    expect(report).toMatchObject({ verdict: 'unknown', unknowns: [{ place: { file: 'run.sh', line: 3 } }] });
  });

  test('the resolver, unless the scenario says how quick it is', async () => {
    const report = await drilled(sentinel({ addressing: 'name' }), NODES);
    expect(report.verdict).toBe('unknown');
    expect(failuresOf(report)).toContain('node m1: dependsOnResolver slowResolver tilt');
    expect((await drilled(sentinel({ addressing: 'name', nameMissDelay: 0 }), NODES)).verdict).toBe('pass');
  });
});

test('limits on outage and loss fail what would otherwise pass', async () => {
  const report = await drilled(sentinel({ nodes: THREE_HOSTS }), {
    lose: ['host', 'network'],
    maxOutageMs: 2000,
    maxLostWrites: 5,
  });
  expect(failuresOf(report)).toEqual(['host a: tooSlow slowDetection', 'network of a: losesData splitBrain']);
});

describe("the scenario's own clients", () => {
  const loadsOf = ({ scenario }) => scenario.load?.map(({ name }) => name);

  test('are used, and a writer is added only where they do not write', async () => {
    const withLoad = (load) =>
      drilled({ ...sentinel({ nodes: THREE_HOSTS }), load: [{ name: 'shop', ...load }] }, { lose: ['host'] });
    expect((await withLoad({ rate: 20, writes: 1, host: 'b' })).rows.map(loadsOf)).toEqual([
      ['shop'],
      ['shop', 'writer'],
      ['shop'],
    ]);
    expect(loadsOf((await withLoad({ rate: 20, writes: 0 })).rows[0])).toEqual(['shop', 'writer']);
  });

  test('fail it if they never find the new master', async () => {
    const report = await drilled({ ...sentinel({}), load: [{ rate: 10, writes: 1, node: 'm1' }] }, NODES);
    expect(failuresOf(report)).toEqual(['node m1: staysDown clientStuck']);
  });

  test('fail it if an error ends one', async () => {
    const code = "for (;;) { await redis.incr('hits'); await sleep(200); }";
    const programs = [{ name: 'api', code, options: { commandTimeout: 500 } }];
    expect(failuresOf(await drilled({ ...sentinel({}), programs }, NODES))).toEqual([
      'node m1: staysDown programStopped',
    ]);
  });
});

test('the manual explains every cause', () => {
  const manual = readFileSync('docs/operator/drill.md', 'utf8');
  expect(CAUSE_KINDS.filter((kind) => !manual.includes(`\`${kind}\``))).toEqual([]);
});
