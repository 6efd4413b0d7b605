import { describe, expect, test } from 'vitest';
import { applyPatch } from './frame.ts';
import { createWorkerLab } from './worker-lab.ts';

const SENTINEL = { role: 'sentinel', config: { 'down-after-milliseconds': 2000 } };

async function start(topology, ...actions) {
  const lab = createWorkerLab();
  await lab.load({ version: 1, topology });
  for (const action of actions) await (typeof action === 'number' ? lab.advance(action) : lab.do(action));
  await lab.advance(10);
  return lab;
}

const frames = new WeakMap();
const frameOf = (lab, questions = {}) =>
  frames.set(lab, applyPatch(frames.get(lab), lab.frame(0, questions))).get(lab);
const typed = (run, node = 'm1') => ({ run, node });
const sentinels = (master) =>
  ['s1', 's2', 's3'].map((add) => ({ add, ...SENTINEL, monitor: { mymaster: master } }));

async function digestOfTyping(lab) {
  const twin = createWorkerLab();
  await twin.load(await lab.recording());
  await twin.advance(await lab.now());
  return twin.digest();
}

describe('sentinels that are added to a lone server', () => {
  const grown = [typed('SET price 13'), { add: 'r1', replicaOf: 'm1' }, 7000, ...sentinels('m1'), 5000];

  test('fail it over, and the account, Votes and a later client all follow', async () => {
    const lab = await start({ mode: 'standalone' }, ...grown, { load: 'shop' }, 1000, { kill: 'm1' }, 8000);
    const { members, events, answers } = frameOf(lab, { votes: { probe: 'election', query: {} } });
    expect(answers.votes).toMatchObject({
      kind: 'sentinel',
      subject: 'm1',
      replicas: [{ name: 'r1', isChosen: true }],
    });
    expect(events.map(({ kind }) => kind)).toContain('switched');
    const { rates, client } = members.find(({ name }) => name === 'shop');
    expect([Object.keys(client.flows), rates.failed]).toEqual([['r1'], 0]);
    expect(await lab.command('r1', ['GET', 'price'])).toBe('13');
  });

  test('do not help an earlier client until it is pointed at them', async () => {
    const lab = await start(
      { mode: 'standalone' },
      { load: 'shop', node: 'm1' },
      ...grown,
      { kill: 'm1' },
      8000,
    );
    const okRate = () => frameOf(lab).members.find(({ name }) => name === 'shop').rates.ok;
    expect(okRate()).toBe(0);
    await lab.do({ load: 'shop', node: 's1' });
    await lab.do({ restart: 'shop' });
    await lab.advance(2000);
    expect(okRate()).toBeGreaterThan(50);
  });

  test('are said to lack a quorum while there is only one', async () => {
    const lab = await start({ mode: 'standalone' }, ...grown.slice(0, 4), 2000, { kill: 'm1' }, 8000);
    expect(JSON.stringify(frameOf(lab, { why: { probe: 'findings', query: {} } }).answers.why)).toContain(
      'noQuorum',
    );
  });
});

test('a server that is added as a master counts as one at once', async () => {
  const lab = await start({ mode: 'sentinel' }, { add: 'm2', role: 'master' }, { add: 'n1' }, 500);
  expect(
    frameOf(lab)
      .members.slice(-2)
      .map(({ role }) => role),
  ).toEqual(['master', 'spare']);
});

test.each([
  ['cluster', { role: 'sentinel' }, 'a cluster has no sentinels'],
  ['standalone', { monitor: { mymaster: 'm1' } }, 'allowed only with role: sentinel'],
  ['standalone', { role: 'sentinel', monitor: { mymaster: 'm9' } }, 'expected one of m1'],
  ['standalone', { role: 'sentinel', monitor: { 'a\nport 1': 'm1' } }, 'a name without spaces'],
  ['standalone', { role: 'master', replicaOf: 'm1' }, 'a master cannot be a replica'],
])('in mode %s, adding %j is refused', async (mode, fields, message) => {
  const lab = await start({ mode });
  await expect(lab.do({ add: 'x', ...fields })).rejects.toThrow(message);
});

describe('a change of hosts', () => {
  test('is written where a person would write it, and can be undone', async () => {
    const lab = await start({ mode: 'replication' }, { add: 'r3', replicaOf: 'm1' }, { load: 'shop' }, 100);
    const before = [await lab.recording(), await lab.digest()];
    expect(await lab.rebuild({ hosts: { r1: 'a', r3: 'a', shop: 'a' } })).toBeUndefined();
    expect(await lab.recording()).toMatchObject({
      topology: { nodes: { r1: { host: 'a' } } },
      steps: [
        { add: 'r3', host: 'a' },
        { load: 'shop', host: 'a' },
      ],
    });
    expect(await lab.digest()).toBe(await digestOfTyping(lab));
    await lab.rebuild({ hosts: { r1: 'r1', r3: 'r3', shop: 'shop' } });
    expect([await lab.recording(), await lab.digest()]).toEqual(before);
  });

  test('keeps each command pointing at the node that it meant, and leaves values alone', async () => {
    const lab = await start(
      { mode: 'standalone', masters: 4 },
      typed('SET peer "10.0.0.2 6379"', 'm2'),
      typed('REPLICAOF 10.0.0.2 6379', 'm3'),
      { cli: '-h 10.0.0.4 REPLICAOF m2 6379' },
      7000,
    );
    expect(await lab.rebuild({ hosts: { m1: 'a', m2: 'a' } })).toBeUndefined();
    expect(frameOf(lab).members.map(({ follows }) => follows)).toEqual([undefined, undefined, 'm2', 'm2']);
    expect(await lab.command('m4', ['GET', 'peer'])).toBe('10.0.0.2 6379');
  });

  test.each([
    ['a program', { program: 'api', code: '' }],
    ['a move', { restart: 'm1', newIp: true }],
  ])('follows the address of a node that was added after %s', async (_, action) => {
    const lab = await start({ mode: 'standalone', masters: 3 }, action, { add: 'n1' }, 100);
    const { ip } = (await lab.nodes()).find(({ name }) => name === 'n1');
    await lab.do(typed(`REPLICAOF ${ip} 6379`));
    await lab.advance(7000);
    expect(await lab.rebuild({ hosts: { m2: 'a', m3: 'a' } })).toBeUndefined();
    expect(await lab.command('m1', ['INFO', 'replication'])).toContain('master_link_status:up');
  });

  test('keeps the steps that lie past the playhead', async () => {
    const lab = await start({ mode: 'replication' }, 1000, typed('SET late 1'));
    await lab.seek(500);
    await lab.rebuild({ hosts: { m1: 'a', r1: 'a' } });
    expect(await lab.now()).toBe(500);
    await lab.advance(1000);
    expect(await lab.command('m1', ['GET', 'late'])).toBe('1');
  });

  test.each([
    [
      { kind: 'keyLost', key: 'a' },
      { m1: 'h', m2: 'h' },
      [typed('SET a 1'), 10, { powerOff: 'm2' }, { powerOn: 'm2' }],
    ],
    [
      { kind: 'commandFails', command: 'SET a 1' },
      { m1: 'h', m2: 'h' },
      [{ powerOff: 'm2' }, { ...typed('SET a 1'), timeout: 5 }],
    ],
    [{ kind: 'hostIsNamed', host: 'b' }, { n1: 'n1' }, [{ add: 'n1', host: 'b' }, { powerOff: 'b' }]],
    [{ kind: 'fixedHost', name: 'm2' }, { m1: 'h', m2: 'h' }, [{ replace: 'm2' }]],
  ])('is refused with %j, and the run stays', async (obstacle, hosts, actions) => {
    const lab = await start({ mode: 'standalone', masters: 2 }, ...actions);
    const before = [await lab.recording(), await lab.digest()];
    expect(await lab.rebuild({ hosts })).toMatchObject(obstacle);
    expect([await lab.recording(), await lab.digest()]).toEqual(before);
  });
});

describe('turning into a cluster', () => {
  test('keeps what the scenario says of the server’s machine and supervisor', async () => {
    const settings = { supervisor: 'docker', hosts: { m1: { memory: 2 ** 26 } } };
    const lab = await start({ mode: 'standalone', ...settings });
    expect(await lab.rebuild({ cluster: 'replay' })).toBeUndefined();
    expect((await lab.recording()).topology).toMatchObject({ mode: 'cluster', ...settings });
  });

  test('plays a lone server’s commands again on a master that owns every slot', async () => {
    const lab = await start({ mode: 'standalone' }, typed('SET bar 1'), typed('SET foo 2'));
    expect(await lab.rebuild({ cluster: 'replay' })).toBeUndefined();
    expect(await lab.digest()).toBe(await digestOfTyping(lab));
    expect(await lab.command('m1', ['CLUSTER', 'INFO'])).toContain('cluster_slots_ok:16384');
    expect(await lab.command('m1', ['GET', 'foo'])).toBe('2');
  });

  test('starts from the keys where a command would fail, and they expire when they would have', async () => {
    const lab = await start({ mode: 'standalone' }, typed('MSET a 1 b 2'), typed('EXPIRE a 100'), 40_000);
    expect(await lab.rebuild({ cluster: 'replay' })).toMatchObject({
      error: expect.stringContaining('CROSSSLOT'),
    });
    expect(await lab.rebuild({ cluster: 'keysOnly' })).toBeUndefined();
    expect((await lab.recording()).topology.mode).toBe('cluster');
    expect([await lab.command('m1', ['TTL', 'a']), await lab.command('m1', ['GET', 'b'])]).toEqual([60, '2']);
  });

  test('keeps the replicas of a deployment that has grown', async () => {
    const lab = await start({ mode: 'replication' }, typed('SET a 1'));
    expect(await lab.rebuild({ cluster: 'replay' })).toEqual({ kind: 'notAlone' });
    await lab.rebuild({ cluster: 'keysOnly' });
    expect(await lab.command('r2', ['DBSIZE'])).toBe(1);
  });

  test.each([
    [{ kind: 'otherDatabase', index: 2 }, [typed('SELECT 2'), typed('SET a 1')]],
    [{ kind: 'keysOnSeveral', masters: ['m1', 'm2'] }, [typed('SET a 1'), typed('SET b 1', 'm2')]],
    [{ kind: 'noRunningMaster' }, [{ kill: 'm2' }]],
  ])('is refused with %j', async (obstacle, actions) => {
    const lab = await start({ mode: 'standalone', masters: 2 }, ...actions);
    expect(await lab.rebuild({ cluster: 'keysOnly' })).toEqual(obstacle);
  });
});
