import { describe, expect, it } from 'vitest';
import { TestBench } from '../testing/bench.ts';
import { TestCluster, TIMEOUT_MS } from './testing.ts';

const fileOf = (cluster: TestCluster, name: string) =>
  cluster.server(name).host.files.read('nodes.conf') as string;

describe('MEET', () => {
  it('introduces two nodes; the newcomer knows everyone before everyone knows it', () => {
    const cluster = TestCluster.create({ config: 'cluster-node-timeout 15000' });
    const members = [...cluster.nodes.keys()];
    cluster.addNode('n1', 'cluster-node-timeout 15000');
    cluster.meet('n1', 'm1');
    expect(cluster.on('n1').run('CLUSTER NODES')).toMatch(
      / :6379@16379 myself,master [^]* 10.0.0.1:6379@16379 handshake /,
    );
    cluster.runUntil(() => members.every((name) => cluster.row('n1', name)));
    expect(members.filter((name) => cluster.row(name, 'n1')).length).toBeLessThan(members.length);
    cluster.runUntil(() => members.every((name) => cluster.row(name, 'n1')));
    expect(cluster.logOf('n1')).toContain('IP address for this node updated to 10.0.0.7');
  });

  it('leaves no trace when nobody answers, or when the node is known already', () => {
    const cluster = TestCluster.create({ replicas: 0 });
    for (const address of ['10.0.0.99', '10.0.0.99', '10.0.0.2', '10.0.0.1'])
      cluster.on('m1').run(`CLUSTER MEET ${address} 6379`);
    expect(cluster.table('m1').length).toBeGreaterThan(3);
    cluster.advance(500);
    expect(cluster.table('m1')).toHaveLength(4);
    cluster.advance(TIMEOUT_MS);
    expect(cluster.table('m1')).toHaveLength(3);
  });
});

describe('FORGET', () => {
  it('spreads by itself, and holds for a minute against gossip', () => {
    const cluster = TestCluster.create();
    const id = cluster.id('r3');
    expect(cluster.on('m1').run(`CLUSTER FORGET ${id}`)).toBe('OK');
    cluster.advance(2 * TIMEOUT_MS);
    expect(['m1', 'm2', 'm3', 'r1', 'r2'].filter((name) => cluster.row(name, 'r3'))).toEqual([]);
    expect(cluster.on('m2').run(`CLUSTER FORGET ${id}`)).toBe('OK');
  });

  it('is undone after the minute by a replica that cannot forget its master', () => {
    const cluster = TestCluster.create({ replicas: 1 });
    cluster.on('m2').run(`CLUSTER FORGET ${cluster.id('m1')}`);
    cluster.advance(58_000);
    expect(cluster.row('m2', 'm1')).toBeUndefined();
    cluster.advance(10_000);
    expect(cluster.row('m2', 'm1')?.slots).toEqual([[0, 5460]]);
  });
});

describe('RESET', () => {
  it("empties a replica, and with HARD leaves a stranger at the old id's address", () => {
    const cluster = TestCluster.create();
    const oldId = cluster.id('r1');
    cluster.on('m1').run('SET b 1');
    cluster.advance(10);
    expect(cluster.on('m1').run('CLUSTER RESET')).toEqual({
      error: "ERR CLUSTER RESET can't be called with master nodes containing keys",
    });
    cluster.on('r1').run('CLUSTER RESET HARD');
    cluster.advance(TIMEOUT_MS);
    expect(cluster.summary('r1')).toMatchObject({
      role: 'master',
      knownNodeCount: 1,
      currentEpoch: 0,
      state: 'fail',
    });
    expect(cluster.on('r1').run('DBSIZE')).toBe(0);
    expect(cluster.on('m2').run('CLUSTER NODES')).toContain(`${oldId} :0@0 slave,noaddr`);
  });
});

describe('nodes.conf', () => {
  it('has the real format, and brings back the id, epochs, slots and open slots', () => {
    const cluster = TestCluster.create({ replicas: 1, config: 'cluster-announce-human-nodename box' });
    cluster.on('m2').run(`CLUSTER SETSLOT 7 IMPORTING ${cluster.id('m1')}`);
    const before = cluster.summary('m2');
    const lines = fileOf(cluster, 'm2').split('\n');
    expect(lines[0].replace(/[\da-f]{40}/g, 'ID')).toMatch(
      /^ID 10.0.0.2:6379@16379,,tls-port=0,nodename=box,shard-id=ID myself,master - 0 \d+ 2 connected 5461-10922 \[7-<-ID]$/,
    );
    expect(lines.slice(4)).toEqual(['vars currentEpoch 4 lastVoteEpoch 0', '']);
    cluster.signal('m2', 'sigkill');
    cluster.add('m2');
    cluster.advance(2200);
    expect(cluster.summary('m2')).toEqual(before);
  });

  it('says what was true when it was saved, whenever it is read', () => {
    const cluster = TestCluster.create();
    const saved = fileOf(cluster, 'm1');
    cluster.advance(5000);
    expect(fileOf(cluster, 'm1')).toBe(saved);
  });

  it('lets a restarted replica go on with a partial resync, even after CONFIG REWRITE', () => {
    const cluster = TestCluster.create();
    cluster.on('m1').run('SET b 1');
    cluster.advance(10);
    cluster.on('r1').run('CONFIG REWRITE');
    cluster.on('r1').run('SHUTDOWN SAVE');
    cluster.add('r1');
    cluster.untilSynced('r1');
    expect(cluster.info('m1')).toMatchObject({ sync_full: 1, sync_partial_ok: 1 });
  });

  it.each(['garbage', `${'a'.repeat(40)} :0@0 myself,master - 0 0 0 connected 16384`])(
    'stops the server at %s',
    (line) => {
      const bench = new TestBench();
      const machine = bench.simulation.addMachine('m1', '10.0.0.1');
      machine.disk.install('m1', 'redis.conf', 'cluster-enabled yes\n');
      machine.disk.install('m1', 'nodes.conf', `${line}\n`);
      expect(bench.start('m1').process.isAlive).toBe(false);
      expect(bench.logs.at(-1)?.text).toBe(`Unrecoverable error: corrupted cluster config file "${line}\n".`);
    },
  );
});

describe('addresses', () => {
  it('are announced by hostname, and shown as the client prefers', () => {
    const cluster = TestCluster.create({ replicas: 0 });
    cluster.on('m1').run('CONFIG SET cluster-announce-hostname one.example cluster-announce-port 7001');
    cluster.advance(TIMEOUT_MS);
    const seenAs = (type: string) => {
      cluster.on('m2').run(`CONFIG SET cluster-preferred-endpoint-type ${type}`);
      return [cluster.on('m2').run('GET b'), (cluster.on('m2').run('CLUSTER SLOTS') as unknown[][])[0][2]];
    };
    const id = cluster.id('m1');
    expect(seenAs('ip')).toEqual([
      { error: 'MOVED 3300 10.0.0.1:7001' },
      ['10.0.0.1', 7001, id, ['hostname', 'one.example']],
    ]);
    expect(seenAs('hostname')).toEqual([
      { error: 'MOVED 3300 one.example:7001' },
      ['one.example', 7001, id, ['ip', '10.0.0.1']],
    ]);
    expect(seenAs('unknown-endpoint')[0]).toEqual({ error: 'MOVED 3300 :7001' });
  });
});

describe('epochs', () => {
  it('that collide are settled by the node with the smaller id', () => {
    const cluster = new TestCluster();
    for (const name of ['a', 'b']) cluster.addNode(name);
    cluster.meet('a', 'b');
    cluster.advance(TIMEOUT_MS);
    const byId = ['a', 'b'].map((name) => cluster.summary(name)).sort((x, y) => (x.id < y.id ? -1 : 1));
    expect(byId.map(({ configEpoch }) => configEpoch)).toEqual([1, 0]);
  });

  it('let a third node correct a stale master with UPDATE', () => {
    const cluster = TestCluster.create();
    cluster.signal('m1', 'sigkill');
    cluster.untilLogged('r1', /election won/);
    cluster.advance(100);
    cluster.signal('r1', 'sigkill');
    cluster.add('m1');
    cluster.untilLogged('m1', /Reconfiguring myself as a replica/);
    expect(cluster.summary('m1').masterId).toBe(cluster.id('r1'));
    expect(cluster.on('m1').run('CLUSTER INFO')).toContain('cluster_stats_messages_update_received');
  });

  it('decide a disputed slot, whose keys the loser deletes', () => {
    const cluster = TestCluster.create();
    cluster.on('m1').run('MSET {b}1 x {b}2 y');
    cluster.on('m2').run(`CLUSTER SETSLOT 3300 NODE ${cluster.id('m2')}`);
    expect(cluster.on('m2').run('CLUSTER BUMPEPOCH')).toBe('BUMPED 7');
    expect(cluster.on('m2').run('CLUSTER BUMPEPOCH')).toBe('STILL 7');
    cluster.advance(TIMEOUT_MS);
    expect(cluster.summary('m1').slots).toEqual([
      [0, 3299],
      [3301, 5460],
    ]);
    expect(['m1', 'r1'].map((name) => cluster.on(name).run('DBSIZE'))).toEqual([0, 0]);
  });
});
