import { describe, expect, it } from 'vitest';
import type { PlainReply } from '../protocol/plain.ts';
import { freshRedis } from '../testing/bench.ts';
import { TestCluster } from './testing.ts';

/** Recorded from Redis 7.2.5, with our names and addresses. */
const REAL_SESSION = `
m1> MSET {b}1 x {b}2 y => OK
m2> GET {b}1 => -MOVED 3300 10.0.0.1:6379
m1> MGET a b => -CROSSSLOT Keys in request don't hash to the same slot
m1> MGET b f => -CROSSSLOT Keys in request don't hash to the same slot
m1> SELECT 1 => -ERR SELECT is not allowed in cluster mode
m1> REPLICAOF NO ONE => -ERR REPLICAOF not allowed in cluster mode.
r1> GET {b}1 => -MOVED 3300 10.0.0.1:6379
r1> READONLY => OK
r1> GET {b}1 => x
r1> SET {b}1 z => -MOVED 3300 10.0.0.1:6379
m1> MULTI => OK
m1> GET b => QUEUED
m1> GET f => QUEUED
m1> EXEC => -CROSSSLOT Keys in request don't hash to the same slot
m2> CLUSTER SETSLOT 3300 IMPORTING <m1> => OK
m1> CLUSTER SETSLOT 3300 MIGRATING <m2> => OK
m1> GET {b}1 => x
m1> SET {b}new v => -ASK 3300 10.0.0.2:6379
m1> MIGRATE 10.0.0.2 6379 {b}1 0 5000 => OK
m1> GET {b}1 => -ASK 3300 10.0.0.2:6379
m1> MGET {b}1 {b}2 => -TRYAGAIN Multiple keys request during rehashing of slot
m1> MGET {b}1 {b}3 => -ASK 3300 10.0.0.2:6379
m2> GET {b}1 => -MOVED 3300 10.0.0.1:6379
m2> ASKING => OK
m2> GET {b}1 => x
m2> GET {b}1 => -MOVED 3300 10.0.0.1:6379
m2> ASKING => OK
m2> MGET {b}1 {b}2 => -TRYAGAIN Multiple keys request during rehashing of slot
m3> GET {b}1 => -MOVED 3300 10.0.0.1:6379
m1> CLUSTER SETSLOT 3300 NODE <m2> => -ERR Can't assign hashslot 3300 to a different node while I still hold keys for this hash slot.
m1> MIGRATE 10.0.0.2 6379 {b}2 0 5000 => OK
m2> CLUSTER SETSLOT 3300 NODE <m2> => OK
m1> CLUSTER SETSLOT 3300 NODE <m2> => OK
m1> GET {b}1 => -MOVED 3300 10.0.0.2:6379
m3> CLUSTER DELSLOTS 15495 => OK
m3> GET a => -CLUSTERDOWN Hash slot not served
m3> GET foo => -CLUSTERDOWN The cluster is down
m3> CONFIG SET cluster-allow-reads-when-down yes => OK
m3> GET foo => (nil)
m3> SET foo v => -CLUSTERDOWN The cluster is down and only accepts read commands`;

function shown(reply: PlainReply): string {
  return typeof reply === 'string'
    ? reply
    : reply === null
      ? '(nil)'
      : `-${(reply as { error: string }).error}`;
}

function handOver(cluster: TestCluster, slot: number, from: string, to: string): void {
  cluster.on(to).run(`CLUSTER SETSLOT ${slot} IMPORTING ${cluster.id(from)}`);
  cluster.on(to).run(`CLUSTER SETSLOT ${slot} NODE ${cluster.id(to)}`);
  cluster.advance(200);
}

describe('routing', () => {
  it('answers as real Redis did through a slot migration and an outage', () => {
    const cluster = TestCluster.create();
    const session = REAL_SESSION.replace(/^(\w+)> (.*) => .*$/gm, (_, node: string, line: string) => {
      const reply = cluster.on(node).run(line.replace(/<(\w+)>/, (_all, name: string) => cluster.id(name)));
      return `${node}> ${line} => ${shown(reply)}`;
    });
    expect(session).toBe(REAL_SESSION);
  });

  it('is off outside cluster mode', () => {
    const redis = freshRedis();
    for (const line of ['CLUSTER INFO', 'CLUSTER HELP', 'ASKING', 'READONLY', 'READWRITE']) {
      expect(redis.run(line)).toEqual({ error: 'ERR This instance has cluster support disabled' });
    }
    expect(redis.run('INFO cluster')).toBe('# Cluster\r\ncluster_enabled:0\r\n');
  });

  it('keeps ASKING for a whole transaction, and aborts one with a redirected command', () => {
    const cluster = TestCluster.create({ replicas: 0 });
    cluster.on('m2').run(`CLUSTER SETSLOT 3300 IMPORTING ${cluster.id('m1')}`);
    const lastReplyTo = (...lines: string[]) => lines.map((line) => cluster.on('m2').run(line)).at(-1);
    expect(lastReplyTo('ASKING', 'MULTI', 'INCR b', 'INCR b', 'EXEC')).toEqual([1, 2]);
    expect(lastReplyTo('MULTI', 'INCR b', 'EXEC')).toEqual({
      error: 'EXECABORT Transaction discarded because of previous errors.',
    });
  });

  it('keeps a script to the keys of this node', async () => {
    const cluster = TestCluster.create({ replicas: 0 });
    const redis = cluster.on('m1');
    await redis.loadLua();
    expect(redis.run(['EVAL', "return redis.call('incr', KEYS[1])", '1', 'b'])).toBe(1);
    expect(shown(redis.run(['EVAL', 'return 1', '1', 'a']))).toBe('-MOVED 15495 10.0.0.3:6379');
    expect(shown(redis.run(['EVAL', "return redis.call('get', 'a')", '0']))).toMatch(
      /^-ERR Script attempted to access a non local key in a cluster node/,
    );
  });

  it('sends a blocked client on when its slot leaves, and away when the cluster goes down', () => {
    const cluster = TestCluster.create({ replicas: 0 });
    const [leaving, staying] = ['b', 'f'].map((key) => cluster.connect('m1').send(`BLPOP ${key} 0`));
    handOver(cluster, 3300, 'm1', 'm2');
    expect([leaving.reply, staying.reply]).toEqual([{ error: 'MOVED 3300 10.0.0.2:6379' }, undefined]);
    cluster.on('m1').run('CLUSTER DELSLOTS 0');
    cluster.advance(200);
    expect(staying.reply).toEqual({ error: 'CLUSTERDOWN The cluster is down' });
  });

  it("makes a master that gives away its last slot the taker's replica", () => {
    const cluster = TestCluster.create({ replicas: 0 });
    cluster.addNode('n1');
    cluster.meet('n1', 'm1');
    cluster.advance(4000);
    handOver(cluster, 3300, 'm1', 'n1');
    handOver(cluster, 3300, 'n1', 'm2');
    expect(cluster.summary('n1').masterId).toBe(cluster.id('m2'));
  });
});

describe('Pub/Sub', () => {
  it('reaches every node once, and counts only local listeners', () => {
    const cluster = TestCluster.create();
    const listeners = ['m1', 'r1', 'm3'].map((name) => cluster.connect(name));
    for (const listener of listeners) listener.run('SUBSCRIBE news');
    expect(cluster.on('m1').run('PUBLISH news hi')).toBe(1);
    cluster.advance(100);
    for (const { pushes } of listeners) expect(pushes).toEqual([['message', 'news', 'hi']]);
  });

  it('keeps a shard channel within its shard, and ends it when the slot leaves', () => {
    const cluster = TestCluster.create();
    const listener = cluster.connect('r1');
    listener.run('SSUBSCRIBE b');
    expect(cluster.connect('m2').run('SSUBSCRIBE b')).toEqual({ error: 'MOVED 3300 10.0.0.1:6379' });
    cluster.on('m1').run('SPUBLISH b hi');
    handOver(cluster, 3300, 'm1', 'm2');
    expect(listener.pushes).toEqual([
      ['smessage', 'b', 'hi'],
      ['sunsubscribe', 'b', 0],
    ]);
    expect(cluster.on('m2').run('CLUSTER INFO')).not.toContain('publishshard');
  });
});

describe('the keys of a slot', () => {
  it('follow writes, deletions and flushes', () => {
    const redis = TestCluster.create({ masters: 1, replicas: 0 }).on('m1');
    redis.run('MSET {b}1 x {b}2 y');
    expect(redis.run('CLUSTER GETKEYSINSLOT 3300 10')).toEqual(['{b}2', '{b}1']);
    redis.run('RENAME {b}1 {b}3');
    redis.run('SET a z');
    expect(redis.run('CLUSTER GETKEYSINSLOT 3300 1')).toHaveLength(1);
    expect(new Set(redis.run('CLUSTER GETKEYSINSLOT 3300 9') as string[])).toEqual(new Set(['{b}2', '{b}3']));
    expect(redis.run('CLUSTER COUNTKEYSINSLOT 3300')).toBe(2);
    redis.run('DEBUG RELOAD');
    expect(redis.run('CLUSTER COUNTKEYSINSLOT 3300')).toBe(2);
    redis.run('FLUSHALL');
    expect(redis.run('CLUSTER COUNTKEYSINSLOT 3300')).toBe(0);
  });
});
