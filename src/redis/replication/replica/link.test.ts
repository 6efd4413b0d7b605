import { expect, test } from 'vitest';
import { inspectReplication, replicationChanged } from '../inspect.ts';
import { Deployment } from '../testing.ts';

const READ_ONLY = { error: "READONLY You can't write against a read only replica." };

test('the handshake walks the chart, and views hear of each step', () => {
  const lab = Deployment.of(0);
  lab.add('r1');
  const { server } = lab.nodes.get('r1');
  const states = new Set();
  replicationChanged(server).on(() => states.add(inspectReplication(server).state));
  lab.on('r1').run('REPLICAOF m 6379');
  lab.untilSynced('r1');
  expect([...states].join(' ')).toBe(
    'connecting pinging introducing negotiating transferring loading streaming',
  );
  expect(inspectReplication(server).master).toMatchObject({ isLinkUp: true, lastSyncKind: 'full' });
});

test('a closed link is redialled at once, then every second', () => {
  const lab = Deployment.of(1);
  const killedMs = lab.nowMs;
  lab.signal('m', 'sigkill');
  const [first, second, third] = [1, 2, 3].map(() => lab.untilLogged('r1', /Connection refused/));
  expect(first - killedMs).toBeLessThan(2);
  expect(Math.round((third - second) / 100)).toBe(10);
  expect(lab.info('r1')).toMatchObject({ master_link_status: 'down', master_link_down_since_seconds: 2 });
});

test('a silent master is noticed only after repl-timeout, and the link reads as up until then', () => {
  const lab = Deployment.of(1);
  lab.signal('m', 'sigstop');
  lab.advance(59_000);
  expect(lab.info('r1').master_link_status).toBe('up');
  expect(lab.untilLogged('r1', /MASTER timeout/)).toBeLessThan(62_000);
});

test('the master pings every 10 s with 14 bytes, and drops a replica that stops acknowledging', () => {
  const lab = Deployment.of(1);
  lab.advance(35_000);
  expect(lab.on('m').run('ROLE')).toEqual(['master', 42, [['10.0.0.2', '6379', '42']]]);
  lab.signal('r1', 'sigstop');
  lab.advance(62_000);
  expect(lab.logOf('m')).toContain('Disconnecting timedout replica (streaming sync): 10.0.0.2:6379');
});

test('masterauth must be right, and the replica is listed under what it announces', () => {
  const lab = Deployment.of(0, 'requirepass secret');
  lab.add(
    'r1',
    'replicaof m 6379\nmasterauth wrong\nreplica-announce-ip example\nreplica-announce-port 7000',
  );
  lab.untilLogged('r1', /^Unable to AUTH to MASTER: -WRONGPASS/);
  lab.on('r1').run('CONFIG SET masterauth secret');
  lab.untilSynced('r1');
  expect(lab.info('m').slave0).toBe('ip=example,port=7000,state=online,offset=0,lag=0');
});

test('a replica that may not PSYNC falls back to SYNC', () => {
  const lab = Deployment.of(0);
  lab.on('m').run('ACL SETUSER default -psync');
  lab.add('r1', 'replicaof m 6379');
  lab.untilSynced('r1');
  lab.on('m').run('SET a 1');
  lab.advance(1100);
  expect(lab.logOf('r1')).toContain('Retrying with SYNC...');
  expect(lab.on('r1').run('GET a')).toBe('1');
});

test('a replica refuses writes, and under replica-serve-stale-data no, reads while cut off', () => {
  const lab = Deployment.of(1, 'replica-serve-stale-data no');
  expect(lab.on('r1').run('SET a 1')).toEqual(READ_ONLY);
  expect(lab.on('r1').run('GET a')).toBe(null);
  lab.signal('m', 'sigkill');
  lab.advance(10);
  expect(lab.on('r1').run('GET a').error).toMatch(/^MASTERDOWN /);
  expect(lab.on('r1').run('REPLICAOF NO ONE')).toBe('OK');
  expect(lab.on('r1').run('SET a 1')).toBe('OK');
});

test('min-replicas-to-write counts only replicas heard within min-replicas-max-lag', () => {
  const lab = Deployment.of(1, 'min-replicas-to-write 1\nmin-replicas-max-lag 2');
  lab.signal('r1', 'sigstop');
  lab.advance(1500);
  expect(lab.on('m').run('SET a 1')).toBe('OK');
  lab.advance(2500);
  expect(lab.on('m').run('SET a 2')).toEqual({ error: 'NOREPLICAS Not enough good replicas to write.' });
  expect(lab.on('m').run('GET a')).toBe('1');
  lab.signal('r1', 'sigcont');
  lab.advance(2100);
  expect(lab.info('m').min_slaves_good_slaves).toBe(1);
});

test("a replica hides an expired key, and deletes it only at its master's word", () => {
  const lab = Deployment.of(1);
  lab.on('m').run('SET brief 1 PX 100');
  lab.signal('m', 'sigstop');
  lab.advance(1000);
  expect([lab.on('r1').run('GET brief'), lab.on('r1').run('DBSIZE')]).toEqual([null, 1]);
  lab.signal('m', 'sigcont');
  lab.advance(200);
  expect(lab.on('r1').run('DBSIZE')).toBe(0);
});

test('a late replica applies writes to a key that has expired by its own clock', () => {
  const lab = Deployment.of(1);
  lab.signal('r1', 'sigstop');
  for (const line of ['SET a 5 PX 100', 'INCR a', 'PEXPIRE a 50', 'PERSIST a']) lab.on('m').run(line);
  lab.advance(1000);
  lab.signal('r1', 'sigcont');
  expect(lab.on('r1').run('GET a')).toBe('6');
});

test('a command from the master that fails is reported, and can be made fatal', () => {
  const lab = Deployment.of(1);
  lab.on('m').run('DEBUG REPLICATE nonsense');
  lab.untilLogged('r1', /== CRITICAL == This replica is sending an error to its master/);
  lab.on('r1').run('CONFIG SET propagation-error-behavior panic');
  lab.on('m').run('DEBUG REPLICATE nonsense');
  lab.advance(10);
  expect(lab.nodes.get('r1').process.isAlive).toBe(false);
});

test('a master that is stopped first lets a lagging replica catch up', () => {
  const lab = Deployment.of(1);
  lab.signal('r1', 'sigstop');
  lab.on('m').run('SET a 1');
  lab.signal('m', 'sigterm');
  lab.advance(2000);
  expect(lab.nodes.get('m').process.isAlive).toBe(true);
  lab.signal('r1', 'sigcont');
  lab.untilLogged('m', /^1 of 1 replicas are in sync when shutting down/);
});

test('a replica that is pointed at another master sends its blocked readers away', () => {
  const lab = Deployment.of(2);
  const reader = lab.connect('r2').send('XREAD BLOCK 0 STREAMS events $');
  lab.advance(10);
  lab.on('r2').run('REPLICAOF r1 6379');
  lab.advance(10);
  expect(reader.reply.error).toMatch(/^UNBLOCKED /);
});
