import { describe, expect, test } from 'vitest';
import { MILLISECOND } from '../../sim/time.ts';
import { SentinelBench } from './testing.ts';

const [A, B] = ['a'.repeat(40), 'b'.repeat(40)];
const request = (epoch, id, ip = '10.0.0.1') => `SENTINEL is-master-down-by-addr ${ip} 6379 ${epoch} ${id}`;

describe('election', () => {
  test('rule 1: a candidate stands in the tick that it reaches ODOWN, and a leader takes a step a tick', () => {
    const lab = new SentinelBench();
    lab.kill('m1');
    const { node } = lab.waitFor('+failover-state-wait-promotion');
    const at = (event) => lab.seen(event, node)[0].at;
    expect(at('+try-failover')).toBe(at('+odown'));
    const steps = [
      '+try-failover',
      '+elected-leader',
      '+selected-slave',
      '+failover-state-wait-promotion',
    ].map(at);
    for (const [index, stepMs] of steps.slice(1).entries()) {
      expect(stepMs - steps[index]).toBeGreaterThan(52);
      expect(stepMs - steps[index]).toBeLessThan(105);
    }
  });

  test('rule 5: one vote an epoch, to the first asker, though the master looks well', () => {
    const lab = new SentinelBench({ replicas: [], sentinelCount: 1 });
    expect(lab.ask('s1', request(5, A, '10.0.0.77'))).toEqual([0, '*', 0]);
    expect(lab.ask('s1', request(5, A))).toEqual([0, A, 5]);
    expect(lab.ask('s1', request(5, B))).toEqual([0, A, 5]);
    expect(lab.ask('s1', request(4, B))).toEqual([0, A, 5]);
    expect(lab.ask('s1', request(6, B))).toEqual([0, B, 6]);
    lab.ask('s1', `PUBLISH __sentinel__:hello 10.0.0.50,26379,${A},9,mymaster,10.0.0.1,6379,0`);
    expect(lab.ask('s1', request(8, A))).toEqual([0, B, 6]);
  });

  test('rule 5: the vote is on disk before the answer leaves, and outlives a power cut', () => {
    const lab = new SentinelBench({ replicas: [], sentinelCount: 1 });
    const { machine } = lab.node('s1').process;
    machine.disk.syncNs = 100 * MILLISECOND;
    const askedMs = lab.nowMs;
    lab.ask('s1', request(5, A));
    expect(lab.nowMs - askedMs).toBeGreaterThan(200);
    lab.simulation.powerOff(machine);
    lab.restart('s1');
    expect(lab.ask('s1', request(5, B))).toEqual([0, '*', 5]);
  });

  test("rule 5: a candidate's own request waits for its disk", () => {
    const lab = new SentinelBench({ replicas: [] });
    for (const name of lab.sentinels) lab.node(name).process.machine.disk.syncNs = 20 * MILLISECOND;
    lab.kill('m1');
    const stood = lab.waitFor('+try-failover');
    const heard = lab.waitFor('+new-epoch');
    expect(heard.node).not.toBe(stood.node);
    expect(heard.at - stood.at).toBeGreaterThan(20);
  });

  test('rules 5 and 6: the dead count towards the majority, and a lost election costs six minutes', () => {
    const lab = new SentinelBench({ replicas: [''], quorum: 1, downAfterMs: 1000 });
    lab.kill('s2', 's3', 'm1');
    const stood = lab.waitFor('+try-failover');
    const aborted = lab.waitFor('-failover-abort-not-elected');
    expect(aborted.at - stood.at).toBeGreaterThan(10_000);
    expect(aborted.at - stood.at).toBeLessThan(11_101);
    const view = lab.view('s1');
    expect(view).toMatchObject({ votesCounted: 1, votesNeeded: 2, knownSentinels: 3, reachableSentinels: 1 });
    expect(view.failover).toMatchObject({
      state: 'watching',
      lastAbort: { reason: 'not-elected', votes: 1 },
    });
    lab.advance(340_000);
    const retried = lab.waitFor('+try-failover');
    expect(retried.at - stood.at).toBeCloseTo(360_550, -3.05);
    expect(retried.at - view.failover.bannedUntilAtMs).toBeCloseTo(50, -2.02);
    expect(lab.seen('Next failover delay:').map(({ text }) => text)).toEqual([
      expect.stringMatching(/I will not start a failover before Mon Jan {2}1 00:06:\d\d 2024$/),
    ]);
  });

  test('rule 5: a quorum above the majority is needed in votes too', () => {
    const lab = new SentinelBench({ replicas: [''], quorum: 3 });
    lab.kill('m1');
    const { node } = lab.waitFor('+try-failover');
    lab.kill(lab.sentinels.find((name) => name !== node));
    lab.waitFor('-failover-abort-not-elected', node);
    expect(lab.view(node)).toMatchObject({
      majority: 2,
      votesNeeded: 3,
      failover: { lastAbort: { votes: 2 } },
    });
  });

  test('rule 6: voting for another starts the ban, an abort keeps it, and a reset clears it', () => {
    const lab = new SentinelBench({ replicas: ['replica-priority 0'], downAfterMs: 1000 });
    lab.kill('m1');
    lab.waitFor('-failover-abort-no-good-slave');
    lab.advance(20_000);
    expect(lab.seen('+try-failover')).toHaveLength(1);
    for (const name of lab.sentinels)
      expect(lab.view(name).failover.bannedUntilAtMs).toBeGreaterThan(lab.nowMs + 330_000);
    expect(lab.ask('s1', 'SENTINEL RESET my*')).toBe(1);
    expect(lab.view('s1')).toMatchObject({
      knownSentinels: 1,
      replicas: [],
      failover: { bannedUntilAtMs: null },
    });
  });

  test('other seeds elect other leaders, and one seed always runs alike', () => {
    const run = (seed) => {
      const lab = new SentinelBench({ seed, replicas: [] });
      lab.kill('m1');
      return lab.waitFor('+elected-leader');
    };
    expect(new Set([1, 2, 3, 4, 5].map((seed) => run(seed).node)).size).toBeGreaterThan(1);
    expect(run(3)).toEqual(run(3));
  });
});
