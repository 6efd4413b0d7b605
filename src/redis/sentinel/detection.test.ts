import { describe, expect, test } from 'vitest';
import { SECOND } from '../../sim/time.ts';
import { SentinelBench } from './testing.ts';

const delaysOf = (lines, sinceMs) => lines.map(({ at }) => at - sinceMs);

describe('down detection', () => {
  test('rule 1: ticks are 52 to 100 ms apart, at every rate from 10 to 19 Hz', () => {
    const lab = new SentinelBench({ replicas: [], sentinelCount: 1 });
    const times = [];
    lab.node('s1').server.hooks.cron.on(() => times.push(lab.nowMs));
    lab.advance(20_000);
    const gaps = new Set(times.slice(1).map((at, index) => Math.floor(at - times[index])));
    expect([...gaps].sort((a, b) => a - b)).toEqual([52, 55, 58, 62, 66, 71, 76, 83, 90, 100]);
  });

  test('rule 2: a silent master is noticed down-after from the oldest unanswered PING', () => {
    const lab = new SentinelBench({ replicas: [], sentinelCount: 5 });
    const faultMs = lab.nowMs;
    lab.node('m1').process.sigstop();
    lab.advance(2000);
    const dueMs = lab.sentinels.map((name) => lab.view(name).downDueAtMs);
    lab.advance(5000);
    const noticedMs = lab.sentinels.map((name) => lab.seen('+sdown master', name)[0].at);
    for (const [index, at] of noticedMs.entries()) {
      expect(dueMs[index] - faultMs).toBeGreaterThan(4998);
      expect(dueMs[index] - faultMs).toBeLessThan(6102);
      expect(at - dueMs[index]).toBeGreaterThan(0);
      expect(at - dueMs[index]).toBeLessThan(102);
    }
    expect(Math.max(...noticedMs) - Math.min(...noticedMs)).toBeGreaterThan(250);
  });

  test('rule 2: -MASTERDOWN is a sign of life, and -NOAUTH is not', () => {
    const lab = new SentinelBench({ replicas: ['replica-serve-stale-data no\nreplica-priority 0'] });
    lab.kill('m1');
    lab.advance(8000);
    expect(lab.ask('r1', 'PING').error).toMatch(/^MASTERDOWN/);
    expect(lab.seen('+sdown slave')).toEqual([]);
    lab.ask('r1', 'CONFIG SET requirepass secret');
    lab.ask('s1', 'SENTINEL SET mymaster auth-pass wrong');
    lab.advance(7000);
    expect(lab.seen('+sdown slave').map(({ node }) => node)).toEqual(['s1']);
    expect(lab.ask('s1', 'SENTINEL REPLICAS mymaster')[0]).toContain('s_down,slave,disconnected');
  });

  test('rule 3: a refused connection times out everywhere just after down-after', () => {
    const lab = new SentinelBench({ replicas: [], sentinelCount: 5 });
    const faultMs = lab.nowMs;
    lab.kill('m1');
    lab.advance(6000);
    const delays = delaysOf(lab.seen('+sdown master'), faultMs);
    expect(delays).toHaveLength(5);
    expect(Math.min(...delays)).toBeGreaterThan(5000);
    expect(Math.max(...delays)).toBeLessThan(5202);
  });

  test('rule 4: the first to notice is told no, and asks again only a second later', () => {
    const lab = new SentinelBench({ replicas: [] });
    lab.kill('m1');
    const first = lab.waitFor('+sdown master');
    lab.advance(2);
    expect(lab.view(first.node).peers.map(({ opinion }) => opinion)).toEqual(['up', 'up']);
    expect(lab.waitFor('+odown', first.node).at - first.at).toBeGreaterThan(1000);
    expect(lab.seen('+try-failover').map(({ node }) => node)).not.toContain(first.node);
  });

  test('rule 4: answers are forgotten after 5 s, and a replica is never ODOWN', () => {
    const lab = new SentinelBench({ replicas: [''] });
    lab.kill('m1', 'r1');
    lab.advance(8000);
    expect(lab.seen('+sdown slave')).toHaveLength(3);
    expect(lab.seen('+odown slave')).toEqual([]);
    const aloneMs = lab.nowMs;
    lab.kill('s2', 's3');
    const delayMs = lab.waitFor('-odown', 's1').at - aloneMs;
    expect(delayMs).toBeGreaterThan(3900);
    expect(delayMs).toBeLessThan(5250);
  });

  test('a master that restarts within down-after is only noted as rebooted', () => {
    const lab = new SentinelBench();
    const faultMs = lab.nowMs;
    lab.restart('m1');
    lab.advance(15_000);
    expect(lab.eventsOf('s1', faultMs)).toBe('+reboot');
  });

  test('a master that calls itself a replica is down after down-after and two INFO periods', () => {
    const lab = new SentinelBench({ replicas: [], sentinelCount: 1 });
    lab.ask('m1', 'REPLICAOF 10.0.0.99 6379');
    const changed = lab.waitFor('-role-change master');
    expect(lab.waitFor('+sdown master').at - changed.at).toBeCloseTo(25_050, -2.1);
  });
});

describe('TILT', () => {
  test('rule 11: after a freeze it judges nothing for 30 s and says "not down", yet votes', () => {
    const lab = new SentinelBench({ replicas: [], sentinelCount: 1 });
    const question = `SENTINEL is-master-down-by-addr 10.0.0.1 6379 4 ${'a'.repeat(40)}`;
    lab.kill('m1');
    lab.waitFor('+sdown master');
    expect(lab.ask('s1', question.replace(/a{40}/, '*'))).toEqual([1, '*', 0]);
    lab.node('s1').process.sigstop();
    lab.advance(2100);
    lab.node('s1').process.sigcont();
    const entered = lab.waitFor('+tilt');
    expect(lab.ask('s1', question)).toEqual([0, 'a'.repeat(40), 4]);
    expect(lab.ask('s1', 'INFO sentinel')).toContain('sentinel_tilt:1\r\nsentinel_tilt_since_seconds:0\r\n');
    lab.restart('m1');
    const exited = lab.waitFor('-tilt');
    expect(exited.at - entered.at).toBeCloseTo(30_050, -2.1);
    expect(lab.seen('-sdown master')[0].at).toBe(exited.at);
  });

  test.each([
    [-1, 1],
    [3, 1],
    [1, 0],
  ])('rule 11: stepping the wall clock by %i s enters it %i times', (seconds, count) => {
    const lab = new SentinelBench({ replicas: [], sentinelCount: 1 });
    lab.node('s1').process.machine.clockShiftNs += seconds * SECOND;
    const shiftedMs = lab.nowMs;
    lab.advance(200);
    expect(lab.seen('+tilt')).toHaveLength(count);
    const { tilt } = lab.sentinelView('s1');
    expect(tilt && Math.round((tilt.endsAtMs - shiftedMs) / 1000)).toBe(count ? 30 : null);
  });
});
