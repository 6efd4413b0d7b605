import { expect, test } from 'vitest';
import { applyPatch } from '../../worker/frame.ts';
import { createWorkerLab } from '../../worker/worker-lab.ts';
import { adviceFor } from '../playground/advice.ts';
import { addClient, addMaster, addReplica, addSentinels, shareSlots } from './additions.ts';
import { cutOff, putOnOneHost, remove, separate } from './groupings.ts';
import { isPossible } from './move.ts';
import { pair, promote } from './pairings.ts';
import { BUILD_TEXT } from './text.ts';

/** Makes moves on a real run, so that each test can hold a move's sentence against what then happens. */
async function siteOf(topology) {
  const lab = createWorkerLab();
  await lab.load({ version: 1, topology });
  let frame;
  const look = () => (frame = applyPatch(frame, lab.frame(0, {})));
  const site = () => ({ members: look().members, recording: frame.kept.recording, text: BUILD_TEXT.en });
  const member = (name) => look().members.find((each) => each.name === name);
  const make = async (move, waitMs = 0) => {
    expect(isPossible(move), move.sentence).toBe(true);
    expect(move.change && (await lab.rebuild(move.change))).toBeUndefined();
    for (const action of move.actions ?? []) await ('cli' in action ? lab.type(action) : lab.do(action));
    await lab.advance(waitMs);
    return move.sentence;
  };
  const drop = (moved, target) => pair(site(), member(moved), member(target));
  return { lab, site, member, make, drop, advice: () => adviceFor(look(), false).advice };
}

const QUICK = { 'down-after-milliseconds': 2000, 'failover-timeout': 10_000 };

test('under Sentinel, a replica that is moved to another master stays there', async () => {
  const { make, drop, member } = await siteOf({ mode: 'sentinel', masters: 2, sentinelConfig: QUICK });
  await make(drop('r1', 'm2'));
  for (let count = 0; count < 10; count++) {
    await make({ actions: [] }, 4000);
    expect(member('r1').follows).toBe('m2');
  }
});

test('what the sentinels are said to undo, they undo', async () => {
  const { make, drop, member, site } = await siteOf({ mode: 'sentinel', replicas: 3, sentinelConfig: QUICK });
  expect(await make(drop('r1', 'r2'))).toContain('send it back');
  expect(await make(promote(site(), member('r3')), 100)).toContain('send it back');
  expect([member('r1').follows, member('r3').follows]).toEqual(['r2', undefined]);
  await make({ actions: [] }, 40_000);
  expect([member('r1').follows, member('r3').follows]).toEqual(['m1', 'm1']);
});

test('a master that is made a replica is said to lose its keys, and a restart does not undo it', async () => {
  const { lab, make, drop, member } = await siteOf({ mode: 'standalone', masters: 2 });
  await lab.command('m1', ['MSET', 'a', 1, 'b', 2]);
  expect(await make(drop('m1', 'm2'), 7000)).toContain('m1 loses its 2 keys');
  expect(member('m1').server.keyCount).toBe(0);
  await make({ actions: [{ restart: 'm1' }] }, 100);
  expect(member('m1').follows).toBe('m2');
});

test('sentinels that are dropped on a new master fail it over, also with a password', async () => {
  const config = { requirepass: 'a b', masterauth: 'a b' };
  const { site, make, drop, member } = await siteOf({ mode: 'standalone', config });
  await make(addSentinels(site(), 3), 100);
  await make(addMaster(site()), 100);
  await make(addReplica(site(), member('m1')), 100);
  await make(drop('r1', 'm2'), 7000);
  for (const name of ['s1', 's2', 's3']) await make(drop(name, 'm2'));
  await make({ actions: [] }, 5000);
  await make({ actions: [{ kill: 'm2' }] }, 10_000);
  expect(member('r1').role).toBe('master');
});

test('a sentinel that is added after a failover watches the new master with the others', async () => {
  const { site, make, member } = await siteOf({ mode: 'sentinel', replicas: 1, sentinelConfig: QUICK });
  await make({ actions: [{ kill: 'm1' }] }, 8000);
  await make(addSentinels(site(), 1), 5000);
  const [{ name, ip, port, peers }] = member('s4').sentinel.masters;
  expect([name, `${ip}:${port}`, peers.length]).toEqual(['mymaster', member('r1').address, 3]);
});

test('the advice leads a client that came before the sentinels through a failover', async () => {
  const { lab, site, make, drop, member, advice } = await siteOf({ mode: 'standalone' });
  expect(advice()).toBe('type');
  await make(addClient(site()), 100);
  expect(advice()).toBe('addReplica');
  await make(addReplica(site()), 100);
  expect(advice()).toBe('addSentinels');
  await make(addSentinels(site(), 3), 100);
  expect(advice()).toBe('pointClient');
  await make(drop('client1', 's2'), 100);
  while (advice().startsWith('await')) await lab.advance(100);
  expect(advice()).toBe('kill');
  await make({ actions: [{ kill: 'm1' }] }, 12_000);
  expect(Object.keys(member('client1').client.flows)).toEqual(['r1']);
});

test('a client finds a master that took the first one’s place before there were sentinels', async () => {
  const { site, make, drop, member } = await siteOf({ mode: 'standalone' });
  await make(addMaster(site()), 100);
  await make(drop('m1', 'm2'), 7000);
  await make(addSentinels(site(), 3), 5000);
  await make(addClient(site()), 1000);
  await make({ actions: [{ kill: 'm2' }] }, 10_000);
  const { client, rates } = member('client1');
  expect([Object.keys(client.flows), rates.failed]).toEqual([['m1'], 0]);
});

test('a client from before the cluster, and one from after its first master, both find the keys', async () => {
  const { site, make, member } = await siteOf({ mode: 'standalone' });
  await make(addClient(site()), 100);
  await make({ change: { cluster: 'replay' } });
  await make(addReplica(site()), 9000);
  await make({ actions: [{ run: 'CLUSTER FAILOVER', node: 'r1' }] }, 3000);
  await make({ actions: [{ kill: 'm1' }] });
  await make(addClient(site()), 3000);
  for (const { client, rates } of ['client1', 'client2'].map(member))
    expect([Object.keys(client.flows), rates.failed]).toEqual([['r1'], 0]);
});

test('slots are shared out only once every node knows the newcomers', async () => {
  const { lab, site, make } = await siteOf({ mode: 'cluster' });
  await make(addMaster(site()));
  await make(addMaster(site()));
  expect(isPossible(shareSlots(site(), false))).toBe(false);
  while (!isPossible(shareSlots(site(), false))) await lab.advance(100);
  await make(shareSlots(site(), false), 1000);
  const moved = site().members.filter(({ name, cluster }) => /m[45]/.test(name) && cluster.slots.length > 0);
  expect(moved).not.toEqual([]);
});

test('a node leaves a host that bears its name', async () => {
  const { site, make, member } = await siteOf({ mode: 'replication', nodes: { r1: { host: 'm1' } } });
  await make(putOnOneHost(site(), [member('r2'), member('r1')]), 100);
  await make(separate(site(), [member('m1')]), 100);
  expect(site().members.map(({ host }) => host)).toEqual(['h1', 'm1', 'm1']);
});

test.each([
  ['sentinel', 'r1', 'm1', 'r1 already follows m1'],
  ['sentinel', 'm1', 'r1', 'neither would be the master'],
  ['sentinel', 'r1', 's1', 'cannot be followed'],
  ['sentinel', 's1', 'm1', 's1 already watches m1'],
  ['cluster', 'm1', 'm2', 'm1 owns slots'],
  ['cluster', 'r1', 'r2', 'can follow only a master'],
])('in mode %s, dropping %s on %s is refused', async (mode, moved, target, reason) => {
  const move = (await siteOf({ mode })).drop(moved, target);
  expect([isPossible(move), move.sentence]).toEqual([false, expect.stringContaining(reason)]);
});

test('everyone cannot be cut off, and the last server cannot be removed', async () => {
  const { site } = await siteOf({ mode: 'standalone', masters: 2 });
  const moves = [cutOff(site(), ['m1', 'm2'], false), remove(site(), site().members)];
  expect(moves.map(isPossible)).toEqual([false, false]);
});
