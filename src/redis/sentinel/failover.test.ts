import { describe, expect, test } from 'vitest';
import { sentinelChanges } from './inspect.ts';
import { SentinelBench } from './testing.ts';

const addressOn = (lab, name) => lab.ask(name, 'SENTINEL get-master-addr-by-name mymaster')[0];
const standings = (view) => view.replicas.map(({ ip, droppedBy, beatenBy }) => [ip, droppedBy ?? beatenBy]);

describe('replica selection', () => {
  test('rule 7: the down and those of priority 0 are dropped, then the lowest priority wins', () => {
    const lab = new SentinelBench({
      replicas: [0, 100, 10, 1].map((priority) => `replica-priority ${priority}`),
    });
    lab.kill('r4');
    lab.advance(2000);
    lab.kill('m1');
    const { node, text } = lab.waitFor('+selected-slave');
    expect(text).toBe('+selected-slave slave 10.0.0.4:6379 10.0.0.4 6379 @ mymaster 10.0.0.1 6379');
    expect(lab.view(node).decidedBy).toBe('priority');
    expect(Object.fromEntries(standings(lab.view(node)))).toEqual({
      '10.0.0.2': 'priority-zero',
      '10.0.0.3': 'priority',
      '10.0.0.4': null,
      '10.0.0.5': 'down',
    });
  });

  test.each(['r1', 'r2'])('rule 7: the higher offset wins when %s has fallen behind', (laggard) => {
    const lab = new SentinelBench();
    lab.cut(['m1'], [laggard]);
    lab.ask('m1', 'SET key value');
    lab.advance(10);
    lab.kill('m1');
    const view = lab.view(lab.waitFor('+selected-slave').node);
    expect(view.decidedBy).toBe('offset');
    expect(view.replicas[1].ip).toBe(lab.node(laggard).process.ip);
  });

  test('rule 7: between equals the smaller run id wins', () => {
    const lab = new SentinelBench({ replicas: ['', '', ''] });
    lab.kill('m1');
    const view = lab.view(lab.waitFor('+selected-slave').node);
    expect(view.decidedBy).toBe('run-id');
    const [smallest] = ['r1', 'r2', 'r3'].map((name) => lab.node(name).server.runId).sort();
    expect(view.replicas[0]).toMatchObject({ runId: smallest, isPromoted: true });
  });

  test('rule 7: a replica cut off for ten times down-after is not trusted', () => {
    const lab = new SentinelBench({ replicas: [''], downAfterMs: 1000 });
    lab.kill('s1', 's2', 's3', 'm1');
    lab.advance(15_000);
    for (const name of lab.sentinels) lab.restart(name);
    const { node } = lab.waitFor('-failover-abort-no-good-slave');
    expect(standings(lab.view(node))).toEqual([['10.0.0.2', 'link-down-too-long']]);
  });
});

describe('failover', () => {
  test('the leader and a follower announce what real ones do, in their order', () => {
    const lab = new SentinelBench();
    const faultMs = lab.nowMs;
    lab.kill('m1');
    const leader = lab.waitFor('+failover-end').node;
    const follower = lab.seen('+sdown master')[0].node;
    expect(lab.eventsOf(leader, faultMs).replace(' -odown', '')).toBe(
      '+sdown +odown +new-epoch +try-failover +vote-for-leader +elected-leader +failover-state-select-slave ' +
        '+selected-slave +failover-state-send-slaveof-noone +failover-state-wait-promotion -role-change ' +
        '+promoted-slave +failover-state-reconf-slaves +slave-reconf-sent +slave-reconf-inprog ' +
        '+slave-reconf-done +failover-end +switch-master +slave +slave',
    );
    expect(lab.eventsOf(follower, faultMs).replace(/ (-role-change|\+odown)/g, '')).toBe(
      '+sdown +new-epoch +vote-for-leader +config-update-from +switch-master +slave +slave',
    );
  });

  test('rule 8: promotion rewrites the file and drops clients, and only INFO confirms it', () => {
    const lab = new SentinelBench({ replicas: [''] });
    const client = lab.connect('r1');
    lab.kill('m1');
    const sent = lab.waitFor('+failover-state-wait-promotion');
    lab.advance(10);
    expect(lab.ask('r1', 'ROLE')[0]).toBe('master');
    expect(client.connection.isClosed).toBe(true);
    expect(lab.configOf('r1')).not.toContain('replicaof');
    expect(lab.view(sent.node).failover.state).toBe('confirming');
    expect(lab.waitFor('+promoted-slave').at).toBe(lab.seen('-role-change slave', sent.node)[0].at);
  });

  test.each([
    [1, 2],
    [2, 1],
  ])('rule 9: with parallel-syncs %i the leader switches %i s after the followers', (count, seconds) => {
    const lab = new SentinelBench({
      replicas: ['', '', ''],
      sentinelConfig: `sentinel parallel-syncs mymaster ${count}`,
    });
    lab.kill('m1');
    const leader = lab.waitFor('+promoted-slave').node;
    const promotedIp = lab.view(leader).replicas[0].ip;
    expect(addressOn(lab, leader)).toBe(promotedIp);
    expect(lab.configOf(leader)).toContain(`sentinel monitor mymaster ${promotedIp} 6379 2`);
    expect(lab.configOf(leader)).toContain('sentinel known-replica mymaster 10.0.0.1 6379');
    lab.waitFor('+switch-master', leader);
    const [first, , last] = lab.seen('+switch-master');
    expect(last.node).toBe(leader);
    expect(Math.round((last.at - first.at) / 1000)).toBe(seconds);
    for (const name of lab.sentinels)
      expect(lab.view(name)).toMatchObject({ ip: promotedIp, configEpoch: 1 });
  });

  test('rule 10: the returning master is demoted at the second INFO', () => {
    const lab = new SentinelBench();
    lab.kill('m1');
    lab.advance(10_000);
    const returnedMs = lab.nowMs;
    lab.restart('m1');
    expect(lab.waitFor('+convert-to-slave').at - returnedMs).toBeCloseTo(10_600, -3.1);
    lab.advance(10);
    expect(lab.ask('m1', 'ROLE').slice(0, 2)).toEqual(['slave', addressOn(lab, 's1')]);
  });

  test('rule 10: a replica of the wrong master is left alone for failover-timeout', () => {
    const lab = new SentinelBench({
      sentinelCount: 1,
      sentinelConfig: 'sentinel failover-timeout mymaster 25000',
    });
    lab.ask('r1', 'REPLICAOF 10.0.0.3 6379');
    lab.advance(25_000);
    expect(lab.seen('+fix-slave-config')).toEqual([]);
    lab.waitFor('+fix-slave-config slave 10.0.0.2:6379');
    lab.advance(10);
    expect(lab.ask('r1', 'ROLE')[1]).toBe('10.0.0.1');
  });

  test('rule 12: SENTINEL FAILOVER needs no votes and leaves the old master taking writes', () => {
    const lab = new SentinelBench();
    lab.kill('s2', 's3');
    expect(lab.ask('s1', 'SENTINEL FAILOVER mymaster')).toBe('OK');
    expect(lab.ask('s1', 'SENTINEL FAILOVER mymaster')).toEqual({
      error: 'INPROG Failover already in progress',
    });
    expect(lab.ask('s1', 'SENTINEL MASTER mymaster')).toContain('master,failover_in_progress,force_failover');
    lab.waitFor('+switch-master');
    expect(lab.ask('m1', 'SET key value')).toBe('OK');
  });

  test('a replica that never reports its promotion aborts the failover', () => {
    const sentinelConfig =
      'sentinel failover-timeout mymaster 4000\nsentinel rename-command mymaster SLAVEOF NOSUCH';
    const lab = new SentinelBench({ sentinelConfig });
    lab.kill('m1');
    const sent = lab.waitFor('+failover-state-wait-promotion');
    expect(lab.waitFor('-failover-abort-slave-timeout').at - sent.at).toBeCloseTo(4050, -2.05);
    expect(addressOn(lab, sent.node)).toBe('10.0.0.1');
  });

  test('when re-pointing runs out of time, the rest are told at once', () => {
    const lab = new SentinelBench({
      replicas: ['replica-priority 1', '', ''],
      sentinelConfig: 'sentinel failover-timeout mymaster 4000',
    });
    lab.cut(['r1'], ['r2', 'r3']);
    lab.kill('m1');
    const { node, at } = lab.waitFor('+failover-end-for-timeout');
    expect(lab.eventsOf(node, at)).toContain(
      '+failover-end-for-timeout +failover-end +slave-reconf-sent-be +slave-reconf-sent-be +switch-master',
    );
  });

  test('a leader that crashes after promoting finishes the news from its file', () => {
    const lab = new SentinelBench();
    lab.ask('s1', 'SENTINEL SIMULATE-FAILURE crash-after-promotion');
    lab.ask('s1', 'SENTINEL FAILOVER mymaster');
    lab.waitFor('Sentinel CRASH');
    lab.advance(3000);
    expect(addressOn(lab, 's2')).toBe('10.0.0.1');
    lab.restart('s1');
    lab.waitFor('+switch-master', 's2');
    expect(addressOn(lab, 's2')).toBe(addressOn(lab, 's1'));
  });

  test('passwords and hostnames carry through a failover', () => {
    const lab = new SentinelBench({
      replicas: ['replica-announce-ip r1'],
      dataConfig: 'requirepass "data word"\nmasterauth "data word"',
      sentinelConfig: [
        'requirepass peer-word',
        'sentinel auth-pass mymaster "data word"',
        'sentinel resolve-hostnames yes',
        'sentinel announce-hostnames yes',
      ].join('\n'),
    });
    lab.restart('s1');
    lab.kill('m1');
    lab.advance(10_000);
    expect(lab.seen('+switch-master').map(({ text }) => text)).toEqual(
      Array(3).fill('+switch-master mymaster 10.0.0.1 6379 r1 6379'),
    );
  });

  test('observers hear of every change of state, and of nothing while all is well', () => {
    const lab = new SentinelBench({ sentinelCount: 1, quorum: 1 });
    const states = [];
    sentinelChanges(lab.node('s1').server).on(() => states.push(lab.view('s1').failover.state));
    lab.advance(20_000);
    expect(states).toEqual([]);
    lab.kill('m1');
    lab.waitFor('+switch-master');
    expect(states.filter((state, index) => state !== states[index - 1])).toEqual(
      'watching selecting promoting confirming repointing watching'.split(' '),
    );
  });
});
