import { expect, test } from 'vitest';
import { Deployment } from '../testing.ts';

function withLaggingReplica() {
  const lab = Deployment.of(2);
  lab.signal('r1', 'sigstop');
  lab.on('m').run('SET a 1');
  return lab;
}

test('FAILOVER holds writes, picks a replica that has caught up, and needs no full sync', () => {
  const lab = withLaggingReplica();
  expect(lab.on('m').run('FAILOVER')).toBe('OK');
  const held = lab.connect('m').send('SET a 2');
  lab.advance(1200);
  expect(held.reply.error).toMatch(/^READONLY /);
  expect(lab.info('m')).toMatchObject({ master_host: '10.0.0.3', master_failover_state: 'no-failover' });
  expect(lab.info('r2')).toMatchObject({ role: 'master', sync_full: 0, sync_partial_ok: 1 });
});

test('at its timeout FAILOVER gives up, and the held writes go on', () => {
  const lab = withLaggingReplica();
  lab.on('m').run('FAILOVER TO 10.0.0.2 6379 TIMEOUT 500');
  expect(lab.info('m').master_failover_state).toBe('waiting-for-sync');
  expect(lab.on('m').run('SET a 2')).toBe('OK');
  expect(lab.logOf('m')).toContain(
    'FAILOVER to 10.0.0.2:6379 aborted: Replica never caught up before timeout',
  );
});

test.each([
  ['sigcont', 'slave'],
  ['abort', 'master'],
])('with FORCE it goes ahead, and stays in progress until %s', (ending, role) => {
  const lab = withLaggingReplica();
  lab.on('m').run('FAILOVER TO 10.0.0.2 6379 TIMEOUT 100 FORCE');
  lab.advance(500);
  expect(lab.info('m')).toMatchObject({ role: 'slave', master_failover_state: 'failover-in-progress' });
  expect(lab.on('m').run('REPLICAOF NO ONE')).toEqual({
    error: 'ERR REPLICAOF not allowed while failing over.',
  });
  if (ending === 'abort') lab.on('m').run('FAILOVER ABORT');
  else lab.signal('r1', 'sigcont');
  lab.advance(500);
  expect(lab.info('m')).toMatchObject({ role, master_failover_state: 'no-failover' });
});

test('a target that refuses PSYNC leaves the master as it was', () => {
  const lab = Deployment.of(1);
  lab.on('r1').run('ACL SETUSER default -psync');
  lab.on('m').run('FAILOVER');
  lab.untilLogged('m', /aborted: Failover target rejected psync request/);
  expect(lab.on('m').run('SET a 1')).toBe('OK');
});

test.each([
  ['m', 'FAILOVER ABORT', 'No failover in progress.'],
  ['m', 'FAILOVER TO nowhere 1', 'FAILOVER target HOST and PORT is not a replica.'],
  ['m', 'FAILOVER TIMEOUT 0', 'FAILOVER timeout must be greater than 0'],
  ['m', 'FAILOVER FORCE', 'FAILOVER with force option requires both a timeout and target HOST and IP.'],
  ['m', 'FAILOVER TO host', 'syntax error'],
  ['r1', 'FAILOVER', 'FAILOVER is not valid when server is a replica.'],
])('%s refuses %s', (name, line, message) => {
  expect(Deployment.of(1).on(name).run(line)).toEqual({ error: `ERR ${message}` });
});
