import { expect, test } from 'vitest';
import { Random } from '../../../sim/random.ts';
import { Deployment } from '../testing.ts';

function missWrites(lab, name, write) {
  lab.signal(name, 'sigstop');
  lab.on('m').run('CLIENT KILL TYPE replica');
  write();
  lab.signal(name, 'sigcont');
  lab.advance(100);
}

test.each([
  [60, { sync_full: 1, sync_partial_ok: 1 }],
  [120, { sync_full: 2, sync_partial_err: 1 }],
])('the next byte must still be in the backlog: %i KiB missed of 64', (count, counters) => {
  const lab = Deployment.of(1, 'repl-backlog-size 64kb');
  missWrites(lab, 'r1', () => lab.fill('m', count, 1024));
  expect(lab.info('m')).toMatchObject(counters);
  expect(lab.on('r1').run('DBSIZE')).toBe(count);
});

test('the selected database survives a partial resync', () => {
  const lab = Deployment.of(1);
  lab.on('m').run('SELECT 5');
  lab.on('m').run('SET a 1');
  lab.advance(10);
  missWrites(lab, 'r1', () => lab.on('m').run('SET b 2'));
  expect(lab.on('r1').run('INFO keyspace')).toMatch(/^# Keyspace\r\ndb5:keys=2,/);
});

test('half a transaction moves no offset, and is asked for again whole', () => {
  const lab = Deployment.of(1);
  const before = lab.info('r1').slave_repl_offset;
  lab.simulation.machines.get('r1').bytesPerSecond = 1e6;
  for (const args of [['MULTI'], ['INCR', 'a'], ['SET', 'big', 'x'.repeat(200_000)], ['EXEC']])
    lab.on('m').run(args);
  lab.advance(100);
  expect(lab.info('r1').slave_repl_offset).toBe(before);
  expect(lab.info('r1').slave_read_repl_offset).toBeGreaterThan(before);
  lab.nodes
    .get('r1')
    .process.enter(() => lab.nodes.get('r1').server.clients.all.values().next().value.close());
  lab.advance(1000);
  expect(lab.on('r1').run('GET a')).toBe('1');
  expect(lab.info('m')).toMatchObject({
    sync_partial_ok: 1,
    master_repl_offset: lab.info('r1').master_repl_offset,
  });
});

test('promotion keeps the offset and the backlog, and moves the old id to second place', () => {
  const lab = Deployment.of(2);
  lab.on('m').run('SET a 1');
  lab.advance(10);
  const old = lab.info('m');
  lab.on('r1').run('REPLICAOF NO ONE');
  lab.on('r1').run('SET b 2');
  for (const name of ['r2', 'm']) lab.on(name).run('REPLICAOF r1 6379');
  lab.advance(50);
  expect(lab.info('r1')).toMatchObject({ sync_full: 0, sync_partial_ok: 2 });
  for (const name of ['m', 'r1', 'r2']) {
    expect(lab.on(name).run('GET b')).toBe('2');
    expect(lab.info(name)).toMatchObject({
      master_replid: lab.info('r1').master_replid,
      master_replid2: old.master_replid,
      second_repl_offset: old.master_repl_offset + 1,
    });
  }
});

test('a master that wrote past the promotion point needs a full sync, and loses those writes', () => {
  const lab = Deployment.of(1);
  lab.on('r1').run('REPLICAOF NO ONE');
  lab.on('m').run('SET lost 1');
  lab.on('m').run('REPLICAOF r1 6379');
  lab.untilSynced('m');
  expect(lab.logOf('r1').join()).toMatch(/Requested offset for second ID was \d+, but I can reply up to/);
  expect(lab.on('m').run('GET lost')).toBe(null);
});

test.each(['m', 'r1'])('a clean restart of %s needs no full sync', (name) => {
  const lab = Deployment.of(1, 'save 3600 1');
  lab.on('m').run('SELECT 2');
  lab.on('m').run('SET brief 1 PX 1000');
  lab.signal(name, 'sigterm');
  lab.advance(1500);
  lab.start(name);
  lab.untilSynced('r1');
  lab.on('m').run('SELECT 2');
  lab.on('m').run('SET after 1');
  lab.advance(200);
  expect(lab.info('m')).toMatchObject({ sync_full: name === 'm' ? 0 : 1, sync_partial_ok: 1 });
  expect(lab.on('r1').run('INFO keyspace')).toMatch(/^# Keyspace\r\ndb2:keys=1,expires=0/);
});

test('a master that restarts with nothing saved empties its replicas', () => {
  const lab = Deployment.of(1);
  lab.on('m').run('SET a 1');
  lab.signal('m', 'sigkill');
  lab.start('m');
  lab.advance(1200);
  expect(lab.on('r1').run('DBSIZE')).toBe(0);
});

test('DEBUG CHANGE-REPL-ID and repl-backlog-ttl each force a full sync', () => {
  const lab = Deployment.of(1, 'repl-backlog-ttl 2');
  missWrites(lab, 'r1', () => lab.on('m').run('DEBUG CHANGE-REPL-ID'));
  missWrites(lab, 'r1', () => lab.untilLogged('m', /backlog freed after 2 seconds/));
  expect(lab.info('m')).toMatchObject({ sync_full: 3, sync_partial_ok: 0 });
});

test("a chain relays the master's own bytes, and a replica with no link serves no sync", () => {
  const lab = Deployment.of(1, 'replica-read-only no');
  lab.on('m').run('SELECT 4');
  lab.on('m').run('INCR a');
  lab.add('r2', 'replicaof r1 6379');
  lab.untilSynced('r2');
  lab.on('r1').run('SET local 1');
  lab.on('m').run('INCR a');
  lab.advance(10);
  const { master_replid, master_repl_offset } = lab.info('m');
  expect(lab.info('r2')).toMatchObject({ master_replid, master_repl_offset });
  expect(lab.on('r2').run('DEBUG DIGEST')).toBe(lab.on('m').run('DEBUG DIGEST'));
  lab.signal('m', 'sigkill');
  lab.add('r3', 'replicaof r1 6379');
  lab.untilLogged('r3', /unable to PSYNC but should be in the future: -NOMASTERLINK/);
});

test.each([1, 2, 3, 4, 5, 6])('however four servers are rearranged, they converge (seed %i)', (seed) => {
  const random = new Random(`rearrange/${seed}`);
  const load = random.pick(['disabled', 'swapdb']);
  const lab = Deployment.of(
    3,
    `repl-backlog-size 16kb\nsave 3600 1\nshutdown-timeout 0\nrepl-diskless-load ${load}`,
  );
  const names = [...lab.nodes.keys()];
  for (let round = 0; round < 6; round++) {
    const placed = [random.pick(names)];
    const master = lab.on(placed[0]);
    master.run('REPLICAOF NO ONE');
    master.run(`CONFIG SET repl-diskless-sync ${random.pick(['yes', 'no'])}`);
    for (const name of names.filter((each) => each !== placed[0])) {
      lab.on(name).run(`REPLICAOF ${random.pick(placed)} 6379`);
      placed.push(name);
      master.run(`SELECT ${random.below(3)}`);
      master.run(['APPEND', 'log', 'x'.repeat(random.below(20_000))]);
      if (random.below(3) === 0) lab.on(random.pick(placed)).run('CLIENT KILL TYPE replica');
      lab.advance(random.below(3));
    }
    const restarted = random.pick(placed.slice(1));
    lab.on(restarted).run('CONFIG REWRITE');
    lab.on(restarted).run(random.pick(['SHUTDOWN', 'SHUTDOWN NOSAVE']));
    lab.start(restarted);
    master.run('INCR round');
    lab.advance(6000);
    expect(new Set(names.map((name) => lab.on(name).run('DEBUG DIGEST'))).size).toBe(1);
    expect(new Set(names.map((name) => lab.info(name).master_replid)).size).toBe(1);
  }
});
