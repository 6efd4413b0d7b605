import { createHash } from 'node:crypto';
import { describe, expect, test } from 'vitest';
import { Checkers } from '../../checkers/checkers.ts';
import { createLab, labOver, serialiser } from '../../lab.ts';
import { Run } from '../../run.ts';
import { readScenario } from '../../scenario/read.ts';
import { toYaml } from '../../scenario/write.ts';
import { drilled } from '../drill/testing.ts';
import { imported, notesOf, topologyOf } from './testing.ts';

// Each test imports a deployment and runs it, so that a fault is seen to do what it does to real Redis.

const WATCH = `sentinel resolve-hostnames yes
sentinel monitor shop db 6379 2
sentinel down-after-milliseconds shop 1000
sentinel failover-timeout shop 5000
`;
const COPIES_CONFIG = 'sh -c "cp /etc/watch.conf /data/ && redis-sentinel /data/watch.conf"';

/** A master, a replica and three sentinels in one Compose file. JSON is YAML too. */
function composed({ db = {}, copy = {}, watch = {}, both = '', conf = WATCH, others = {}, top = {} } = {}) {
  const server = ({ flags = '', ...rest }, first) => ({
    image: 'redis:7.2',
    command: `redis-server --repl-diskless-sync-delay 0 ${first} ${both} ${flags}`,
    ...rest,
  });
  const services = {
    db: server(db, ''),
    copy: server(copy, '--replicaof db 6379'),
    watch: {
      image: 'redis:7.2',
      command: COPIES_CONFIG,
      volumes: ['./watch.conf:/etc/watch.conf:ro'],
      deploy: { replicas: 3 },
      ...watch,
    },
    ...others,
  };
  return { 'compose.yaml': JSON.stringify({ services, ...top }, null, 2), 'watch.conf': conf };
}

/** The same on three machines, from their config files. */
function configs({ master = '', replica = '', both = 'protected-mode no', watch = '' } = {}) {
  const sentinel = WATCH.replace(' db ', ' 10.1.0.1 ') + watch;
  return {
    'master.conf': `repl-diskless-sync-delay 0\n${both}\n${master}`,
    'replica.conf': `repl-diskless-sync-delay 0\nreplicaof 10.1.0.1 6379\n${both}\n${replica}`,
    ...Object.fromEntries([1, 2, 3].map((number) => [`sentinel-${number}.conf`, sentinel])),
  };
}

async function started(files, { placement = {}, topology = {} } = {}) {
  const { scenario, notes } = imported(files, placement);
  expect(notes.filter(({ status }) => status === 'refused')).toEqual([]);
  const load = [{ name: 'shop', rate: 5, writes: 1 }];
  // A replica that is refused dials again at once, as in Redis, which costs less on a slower network.
  const network = { latency: 20 };
  const yaml = toYaml({ ...scenario, topology: { ...scenario.topology, ...topology }, network, load });
  const run = new Run(await readScenario(yaml));
  const checkers = new Checkers(run, false);
  await run.advanceTo(0);
  const lab = labOver(run, serialiser(), () => checkers);
  const served = () => checkers.tallies.get('shop')?.ok ?? 0;
  return Object.assign(lab, {
    log: async () => (await lab.logs()).map(({ text }) => text).join('\n'),
    /** Whether the application's writes succeed in the next two seconds. */
    async takesWrites() {
      const before = served();
      await lab.advance(2000);
      return served() > before;
    },
    async survives(action = { kill: 'm1' }) {
      await lab.do(action);
      await lab.advance(8000);
      return this.takesWrites();
    },
  });
}

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
const PUBLISHED = { db: { ports: ['7001:6379'] }, copy: { ports: ['7002:6379'] } };
const BY_MACHINE = WATCH.replace('db 6379', '192.0.2.7 7001');
const announcing = (port) => `--replica-announce-ip 192.0.2.7 --replica-announce-port ${port}`;

describe('a sound deployment serves, and fails over', () => {
  test.each(
    Object.entries({
      'in Compose': composed(),
      'from config files': configs(),
      'with one password everywhere': composed({
        both: '--requirepass pw --masterauth pw',
        conf: `${WATCH}sentinel auth-pass shop pw\nrequirepass other`,
      }),
      'with ACL users, one of them given by its hash': configs({
        both: `user default off\nuser app on >a ~app:* +get +set\nuser peer on #${sha256('p w')} ~* &* +@all -flushall\nmasteruser peer\nmasterauth "p w"`,
        watch: 'sentinel auth-user shop peer\nsentinel auth-pass shop "p w"',
      }),
      'with a user of Redis 6, which may use every channel': composed({
        both: '--user peer on ">pw" "~*" +@all',
        db: { image: 'redis:6.2' },
        copy: { image: 'redis:6.2' },
        conf: `${WATCH}sentinel auth-user shop peer\nsentinel auth-pass shop pw`,
      }),
      "with Valkey's names for its settings": composed({
        both: '--requirepass pw --primaryauth pw',
        db: { image: 'valkey/valkey:9' },
        copy: { image: 'valkey/valkey:9' },
        watch: { image: 'valkey/valkey:9' },
        conf: `${WATCH}sentinel auth-pass shop pw\nSENTINEL primary-reboot-down-after-period shop 0`,
      }),
      'with an ACL file': {
        ...configs({
          both: `aclfile /etc/users.acl\nmasterauth "it's"`,
          watch: `sentinel auth-pass shop "it's"`,
        }),
        'users.acl': `user default on >it's ~* &* +@all\r\n`,
      },
      'with a renamed command that the sentinels are told of': composed({
        both: '--rename-command SLAVEOF xyzzy',
        conf: `${WATCH}sentinel rename-command shop SLAVEOF XYZZY`,
      }),
      'with protected mode that a password lifts': configs({
        both: 'requirepass pw\nmasterauth pw',
        watch: 'sentinel auth-pass shop pw',
      }),
      'with sentinels on a second network that the servers are on too': composed({
        db: { networks: ['default', 'ops'] },
        copy: { networks: ['ops'] },
        watch: { networks: ['ops'] },
        top: { networks: { ops: {} } },
      }),
      'through published ports that it announces': composed({
        db: { ...PUBLISHED.db, flags: announcing(7001) },
        copy: { ...PUBLISHED.copy, flags: `--replicaof 192.0.2.7 7001 ${announcing(7002)}` },
        conf: BY_MACHINE,
      }),
      'on one machine, over loopback': {
        'master.conf': 'bind 127.0.0.1\nport 7001\nrepl-diskless-sync-delay 0',
        'replica.conf': 'bind 127.0.0.1\nport 7002\nreplicaof 127.0.0.1 7001',
        ...Object.fromEntries(
          [1, 2, 3].map((each) => [
            `s${each}.conf`,
            `port 700${each + 2}\n${WATCH.replace('db 6379', 'localhost 7001')}`,
          ]),
        ),
      },
      'beside an unrelated server with a module and a password of its own': composed({
        others: { cache: { image: 'redis:7.2', command: '--loadmodule /x.so --requirepass z' } },
      }),
    }),
  )('%s', async (_, files) => {
    expect(imported(files).scenario.imported.unknowns).toBeUndefined();
    expect(notesOf(files, 'warning')).toEqual([]);
    const lab = await started(files);
    expect(await lab.takesWrites()).toBe(true);
    expect(await lab.survives()).toBe(true);
    expect((await lab.command('r1', ['ROLE']))[0]).toBe('master');
  });
});

describe('a deployment that serves, but cannot fail over', () => {
  const NO_REPLICA = '-failover-abort-no-good-slave';
  test.each([
    [
      'a replica announces loopback',
      composed({ copy: { flags: '--replica-announce-ip 127.0.0.1' } }),
      NO_REPLICA,
    ],
    [
      'a replica announces a closed port',
      composed({ copy: { flags: '--replica-announce-port 7002' } }),
      NO_REPLICA,
    ],
    ['a replica has the wrong port', composed({ copy: { flags: '--replicaof db 6380' } }), NO_REPLICA],
    [
      "a replica has an address that is no container's, and the master publishes that port",
      composed({
        db: { ports: ['6379:6379'], networks: { default: { ipv4_address: '10.5.0.2' } } },
        copy: { flags: '--replicaof 10.5.0.9 6379' },
      }),
      NO_REPLICA,
    ],
    [
      'a replica on its own machine looks on loopback',
      configs({ replica: 'replicaof 127.0.0.1 6379' }),
      NO_REPLICA,
    ],
    ['a replica has the wrong name', composed({ copy: { flags: '--replicaof bd 6379' } }), NO_REPLICA],
    [
      'a replica looks on its own loopback',
      composed({ copy: { flags: '--replicaof localhost 6379' } }),
      NO_REPLICA,
    ],
    ['a replica listens on loopback alone', composed({ copy: { flags: '--bind 127.0.0.1' } }), NO_REPLICA],
    [
      'a replica binds an address that it lacks',
      composed({ copy: { flags: '--bind 10.9.9.9' } }),
      'Cannot assign',
    ],
    ['a replica is protected by default', configs({ both: '', master: 'protected-mode no' }), NO_REPLICA],
    [
      'a replica behind a published port does not announce it',
      composed({
        ...PUBLISHED,
        copy: { ...PUBLISHED.copy, flags: '--replicaof 192.0.2.7 7001' },
        conf: BY_MACHINE,
      }),
      NO_REPLICA,
    ],
    [
      'masterauth is missing',
      composed({ both: '--requirepass pw', conf: `${WATCH}sentinel auth-pass shop pw` }),
      'NOAUTH',
    ],
    [
      'masterauth differs in its case',
      composed({ both: '--requirepass pw --masterauth PW', conf: `${WATCH}sentinel auth-pass shop pw` }),
      'WRONGPASS',
    ],
    [
      'SLAVEOF is renamed away',
      composed({ both: '--rename-command SLAVEOF ""' }),
      '-failover-abort-slave-timeout',
    ],
    [
      'the sentinels are told another new name',
      composed({
        both: '--rename-command SLAVEOF a1',
        conf: `${WATCH}sentinel rename-command shop SLAVEOF a2`,
      }),
      '-failover-abort-slave-timeout',
    ],
    [
      'the sentinels were copied with their id',
      composed({ conf: `${WATCH}sentinel myid ${'a'.repeat(40)}` }),
      '+sdown',
    ],
  ])('%s', async (_, files, line) => {
    const lab = await started(files);
    expect(await lab.takesWrites()).toBe(true);
    expect(await lab.survives()).toBe(false);
    expect(await lab.log()).toContain(line);
  });
});

describe('a deployment that never works still runs, and shows why', () => {
  test.each([
    [
      "Sentinel's config is read-only",
      composed({ watch: { command: 'redis-sentinel /etc/watch.conf' } }),
      'is not writable',
    ],
    [
      'names are not resolved',
      composed({ conf: WATCH.replace(/.*\n/, '') }),
      "Can't resolve instance hostname",
    ],
    [
      'the sentinels are on another network',
      composed({ watch: { networks: ['ops'] }, top: { networks: { ops: {} } } }),
      "Failed to resolve hostname 'db'",
    ],
    [
      'the sentinels have the wrong port',
      composed({ conf: WATCH.replace('6379', '6380') }),
      '+sdown master shop',
    ],
    ['the master is told to follow itself', composed({ db: { flags: '--replicaof db 6379' } }), '+monitor'],
    ['the master listens on loopback alone', configs({ master: 'bind 127.0.0.1' }), 'Connection refused'],
    ['protected mode is left at its default', configs({ both: '' }), 'DENIED'],
  ])('%s', async (_, files, line) => {
    expect(notesOf(files, 'warning')).not.toEqual([]);
    const lab = await started(files);
    expect(await lab.takesWrites()).toBe(false);
    expect(await lab.log()).toContain(line);
  });
});

describe('a restart', () => {
  const KEEPS_CONFIG = { command: 'redis-server /conf/redis.conf', volumes: ['./copy:/conf'], user: 'root' };
  const withFile = (copy) => ({
    ...composed({ copy: { ...KEEPS_CONFIG, ...copy } }),
    'copy/redis.conf': 'replicaof db 6379',
  });
  test.each([
    ['keeps a promotion that is saved in a file', withFile({}), 'master'],
    ['undoes one where there is no file', composed(), 'slave'],
    [
      'undoes one where a flag overrides the file',
      withFile({ command: `${KEEPS_CONFIG.command} --replicaof db 6379` }),
      'slave',
    ],
    ['undoes one where the file is read-only', withFile({ volumes: ['./copy:/conf:ro'] }), 'slave'],
    [
      'undoes one where the file is mounted by itself',
      withFile({ volumes: ['./copy/redis.conf:/conf/redis.conf'] }),
      'slave',
    ],
    [
      'undoes one where a script copies the file afresh',
      withFile({ command: 'sh -c "cp /conf/redis.conf /data/ && redis-server /data/redis.conf"' }),
      'slave',
    ],
  ])('%s', async (_, files, role) => {
    const lab = await started(files);
    expect(await lab.survives()).toBe(true);
    await lab.do({ restart: 'r1' });
    await lab.advance(500);
    expect((await lab.command('r1', ['ROLE']))[0]).toBe(role);
  });

  test.each([
    [{ type: 'tmpfs', target: '/data' }, null],
    ['kept:/data', 'v'],
  ])('by Docker with the volume %j leaves %j', async (volume, value) => {
    const redis = { image: 'redis:7.2', command: '--appendonly yes', restart: 'always', volumes: [volume] };
    const lab = await started({
      'compose.yaml': JSON.stringify({ services: { redis }, volumes: { kept: {} } }),
    });
    await lab.command('m1', ['SET', 'k', 'v']);
    expect(await lab.survives()).toBe(true);
    expect(await lab.command('m1', ['GET', 'k'])).toBe(value);
  });
});

test("a stopped container's name vanishes, and a slow miss keeps the sentinels in TILT", async () => {
  const lab = await started(composed(), { topology: { nameMissDelay: 4000 } });
  expect(await lab.takesWrites()).toBe(true);
  expect(await lab.survives()).toBe(false);
  expect(await lab.log()).toMatch(/Failed to resolve hostname 'db'[^]*\+tilt/);
});

describe('hosts', () => {
  const PLACEMENT = { db: 'a', 'watch-1': 'a', copy: 'b', 'watch-2': 'b', 'watch-3': 'c' };
  const hostsOf = ({ nodes }) => [...new Set(Object.values(nodes).map(({ host }) => host))];

  test('one Compose file is one machine', async () => {
    const { scenario } = imported(composed());
    expect(hostsOf(scenario.topology)).toEqual(['machine']);
    expect(scenario.imported.assumesOneMachine).toBe(true);
    expect(await (await started(composed())).survives({ powerOff: 'machine' })).toBe(false);
  });

  test('containers that are spread over hosts and zones keep working', async () => {
    const { scenario } = imported(composed(), PLACEMENT, { zones: { a: 'east', copy: 'west' } });
    expect(scenario.topology.hosts).toEqual({ a: { zone: 'east' }, b: { zone: 'west' } });
    expect(scenario.imported.assumesOneMachine).toBeUndefined();
    expect(await (await started(composed(), { placement: PLACEMENT })).survives({ powerOff: 'a' })).toBe(
      true,
    );
  });

  function cluster(portsOf) {
    const ports = [7001, 7002, 7003, 7004, 7005, 7006];
    const services = ports.map((port) => [
      `node${port}`,
      {
        image: 'redis:7.2',
        command: `--port ${port} --cluster-enabled yes --cluster-node-timeout 2000`,
        ports: portsOf(port).map((each) => `${each}:${each}`),
      },
    ]);
    return {
      'compose.yaml': JSON.stringify({ services: Object.fromEntries(services) }),
      'create.sh': `redis-cli --cluster create ${ports.map((port) => `192.0.2.7:${port}`).join(' ')} --cluster-replicas 1`,
    };
  }

  test('nodes at one address share a host, and form a cluster only if their bus ports are published', async () => {
    const [whole, busless] = [cluster((port) => [port, port + 10_000]), cluster((port) => [port])];
    expect(hostsOf(topologyOf(whole))).toEqual(['192.0.2.7']);
    const lab = await started(whole, { placement: { m1: 'a' } });
    expect(await lab.survives({ powerOff: 'a' })).toBe(true);
    expect(await lab.command('m2', ['CLUSTER', 'INFO'])).toContain('cluster_state:ok');
    expect(notesOf(busless, 'warning')[0]).toContain('17001, which is not published');
    expect(await (await started(busless)).takesWrites()).toBe(false);
  });
});

test('a lone sentinel.conf on loopback stands for sentinels on ports of their own', async () => {
  const lab = await started({ 'sentinel.conf': 'sentinel monitor shop 127.0.0.1 6379 2' });
  expect(await lab.command('s1', ['SENTINEL', 'CKQUORUM', 'shop'])).toContain('OK 3 usable');
});

test.each([[{ restart: 'm1', newIp: true }], [{ replace: 'm1' }]])(
  'after %j, a container is found again by its name',
  async (action) => {
    const lab = await started(composed({ conf: WATCH.replace('shop 1000', 'shop 30000') }));
    await lab.do(action);
    await lab.advance(20_000);
    expect(await lab.command('r1', ['INFO', 'replication'])).toContain('master_link_status:up');
  },
);

test('the console, redis-cli and programs log in as the application does', async () => {
  const files = composed({
    both: '--requirepass pw --masterauth pw',
    conf: `${WATCH}sentinel auth-pass shop pw\nrequirepass other`,
  });
  const programs = [{ name: 'api', code: "await redis.set('k', 'v')" }];
  const lab = await createLab({ ...imported(files).scenario, programs });
  await lab.advance(1000);
  expect(await lab.command('m1', ['GET', 'k'])).toBe('v');
  expect(await lab.command('m1', ['redis-cli', 'GET', 'k'])).toContain('v');
  expect(await lab.command('s1', ['SENTINEL', 'CKQUORUM', 'shop'])).toContain('OK 3 usable');
});

test('of cluster nodes that share a volume on one host, only the first starts', () => {
  const node = { image: 'redis:7.2', command: '--cluster-enabled yes', volumes: ['./data:/data'] };
  const files = {
    'compose.yaml': JSON.stringify({ services: { a: node, b: node, c: node } }),
    'create.sh': 'redis-cli --cluster create a:6379 b:6379 c:6379',
  };
  const exitsWith = (placement) =>
    Object.values(imported(files, placement).scenario.topology.nodes).map(({ failsAt }) => failsAt);
  expect(exitsWith({})).toEqual([undefined, 'start', 'start']);
  expect(exitsWith({ c: 'far' })).toEqual([undefined, 'start', undefined]);
});

describe('Redis never rewrites an included file', () => {
  const including = (name, line) => {
    const files = configs();
    return { ...files, [name]: files[name].replace(line, 'include more.conf'), 'more.conf': line };
  };

  test('so replicaof in one makes a promoted replica a replica again', async () => {
    const lab = await started(including('replica.conf', 'replicaof 10.1.0.1 6379'));
    expect(await lab.takesWrites()).toBe(true);
    expect(await lab.survives()).toBe(true);
    await lab.do({ restart: 'r1' });
    await lab.advance(1000);
    expect(await lab.command('r1', ['INFO', 'replication'])).toContain('role:slave');
  });

  test('so a sentinel whose monitor line is in one cannot start twice', () => {
    const files = including('sentinel-1.conf', 'sentinel monitor shop 10.1.0.1 6379 2');
    expect(topologyOf(files).nodes.s1.failsAt).toBe('restart');
    expect(notesOf(files, 'warning')).toEqual([expect.stringContaining('Duplicate master name')]);
  });
});

describe('what was not understood', () => {
  const unknownsOf = (files) => imported(files).scenario.imported.unknowns?.map(({ subject }) => subject);
  test.each([
    [configs({ master: 'tls-replication yes' }), 'tls-replication …'],
    [configs({ master: 'port 0\ntls-port 6379' }), 'tls-port …'],
    [configs({ master: 'loadmodule /opt/gears.so' }), 'loadmodule …'],
    [configs({ master: 'aclfile /etc/users.acl' }), 'aclfile'],
    [configs({ master: 'include /etc/more.conf' }), '/etc/more.conf'],
    [configs({ replica: 'replica-announce-port 7000' }), 'replica-announce-port 7000'],
    [
      configs({ watch: 'sentinel client-reconfig-script shop /bin/move' }),
      'sentinel client-reconfig-script …',
    ],
    [composed({ conf: WATCH.replace(' db ', ' 172.18.0.2 ') }), '172.18.0.2:6379'],
    [composed({ conf: WATCH.replace(' db ', ' 192.168.32.2 ') }), '192.168.32.2:6379'],
  ])('%#: stays in the scenario, and is first in the report', (files, subject) => {
    expect(unknownsOf(files)).toContain(subject);
    expect(imported(files).notes[0].status).toMatch(/unknown|missing/);
  });

  test('does not include what cannot change the outcome', () => {
    const master =
      'tls-port 6390\ntls-replication no\nloadmodule /opt/rejson.so\nlogfile /var/log/r\nio-threads 4';
    expect(unknownsOf(configs({ master }))).toBeUndefined();
  });
});

test('each setting keeps its file, its line and its spelling', () => {
  const { sources } = imported(configs({ replica: 'slave-priority 0' })).scenario.imported;
  expect(sources.r1.settings['replica-priority']).toEqual({
    file: 'replica.conf',
    line: 4,
    spelling: 'slave-priority',
  });
  expect(sources.s2.settings.monitor).toEqual({ file: 'sentinel-2.conf', line: 2 });
  expect(imported(composed()).scenario.imported.sources.r1).toMatchObject({
    settings: { replicaof: { file: 'compose.yaml', as: 'flag' } },
    additions: { as: 'flag' },
  });
});

describe('the verdict of a deployment with a part that is not known', () => {
  const verdictOf = async (files) => (await drilled(imported(files).scenario, { lose: ['node'] })).verdict;
  const PASSES_ADDRESS = {
    environment: ['PRIMARY'],
    command: [
      'sh',
      '-c',
      'sed "s/ db / $$PRIMARY /" /etc/watch.conf > /data/w.conf; redis-sentinel /data/w.conf',
    ],
  };

  test.each(
    Object.entries({
      'a data file': { db: { volumes: ['./data:/data'] }, copy: { volumes: ['./data:/data'] } },
      'a published port': { db: { ports: ['7001:6379'] }, copy: { ports: ['7001:6379'] } },
    }),
  )('is still a failure when two nodes only share %s', async (_, shared) => {
    const files = composed({ ...shared, conf: WATCH.replace('sentinel resolve-hostnames yes', '') });
    expect(notesOf(files, 'unknown')).toHaveLength(1);
    expect(await verdictOf(files)).toBe('fail');
  });

  test("is unknown when the master's address comes from the user's shell", () => {
    const files = composed({ watch: PASSES_ADDRESS });
    expect(notesOf(files, 'refused')).toEqual([]);
    expect(notesOf(files, 'missing').join()).toContain('${PRIMARY}');
    expect(notesOf({ ...files, '.env': 'PRIMARY=db' }, 'missing')).toEqual([]);
  });

  test('is unknown when only the sentinels are told that a server is a replica', async () => {
    const conf = `${WATCH}sentinel known-replica shop copy 6379`;
    expect(await verdictOf(composed({ conf, copy: { command: 'redis-server' } }))).toBe('unknown');
    expect(notesOf(composed({ conf }), 'unknown')).toEqual([]);
  });

  test.each([
    ['redis:4.0', 'redis:5.0', 1],
    ['redis:7.2', 'redis:6.2', 1],
    ['valkey/valkey:8.1', 'valkey/valkey:9', 1],
    ['redis:5.0', 'redis:6-alpine', 0],
    ['redis:7.2.4', 'redis:7.2', 0],
    ['redis', 'redis:8', 0],
  ])('with %s replicated to %s has %i unknowns about their dumps', (master, replica, count) => {
    expect(notesOf(composed({ db: { image: master }, copy: { image: replica } }), 'unknown')).toHaveLength(
      count,
    );
  });

  test('is unknown on separate networks, as that address may be the machine and a published port', async () => {
    const files = composed({
      db: { ports: ['6379:6379'] },
      watch: { ...PASSES_ADDRESS, networks: ['apart'] },
      top: { networks: { apart: {} } },
    });
    expect(await verdictOf(files)).toBe('unknown');
  });
});

test("a machine may have an address in Docker's range, if the servers are on the host network", async () => {
  const files = composed({
    db: { network_mode: 'host', flags: '--port 7001' },
    copy: { network_mode: 'host', command: 'redis-server --port 7002 --replicaof 172.30.4.9 7001' },
    conf: WATCH.replace('db 6379', '172.30.4.9 7001'),
  });
  expect(notesOf(files, 'unknown')).toEqual([]);
  expect(await (await started(files)).survives()).toBe(true);
});
