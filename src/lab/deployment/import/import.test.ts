import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { createLab } from '../../lab.ts';
import { readScenario } from '../../scenario/read.ts';
import { toYaml } from '../../scenario/write.ts';
import { imported, notesOf, topologyOf } from './testing.ts';

const id = (digit) => String(digit).repeat(40);

const COMPOSE = `x-redis: &redis
  image: redis:\${TAG:-7.2}-alpine
  restart: always
services:
  web:
    image: nginx
  primary:
    <<: *redis
    container_name: cache-primary
    command: [redis-server, --maxmemory, 64mb, --port, 6380]
  follower:
    <<: *redis
    command: --slaveof cache-primary 6380 --maxmemory \${MEMORY:-64mb}
    deploy: { replicas: 2 }
  watcher:
    image: redis:7.2
    command: redis-sentinel /etc/redis/sentinel.conf
    volumes:
      - ./conf:/etc/redis
    deploy:
      replicas: 3
`;
const SENTINEL =
  'sentinel resolve-hostnames yes\nsentinel monitor cache primary 6380 2\nsentinel down-after-milliseconds cache 5000\n';
const REWRITTEN = `port 26379
sentinel myid ${id(1)}
sentinel monitor shop 10.0.0.2 6379 2
sentinel notification-script shop /bin/page
sentinel config-epoch shop 3
sentinel known-slave shop 10.0.0.1 6379
sentinel known-replica shop 10.0.0.3 6379
sentinel known-sentinel shop 10.0.0.2 26379 ${id(2)}
sentinel known-sentinel shop 10.0.0.3 26379 ${id(3)}
`;
const REDIS =
  'appendonly yes\nmaxmemory-policy allkeys-lru\nsave 900 1\nsave 60 1000\ntimeout 0\ndaemonize no\nprotected-mode no\n';
const TABLE = `${id(4)} 10.0.0.2:7001@17001 slave ${id(1)} 0 1 1 connected
${id(2)} 10.0.0.1:7002@17002,db.example,tls-port=0,shard-id=${id(9)} master - 0 1 2 connected 101-9000 [101->-${id(3)}]
${id(1)} 10.0.0.1:7000 myself,master - 0 0 1 connected 0-100 16383
${id(3)} 10.0.0.3:7000@17000 master - 0 1 3 connected 9001-16382
${id(5)} :0@0 slave,fail,noaddr ${id(3)} 0 1 3 disconnected
vars currentEpoch 3 lastVoteEpoch 0
`;
const CREATE =
  'redis-cli -a 12:34 --cluster create \\\n a:7000 a:7001 b:7000 b:7001 c:700{0..1} --cluster-replicas 1\n';
const DUMP = readFileSync(
  new URL('../../../redis/persistence/testing/fixtures/redis-7.2/dump.rdb', import.meta.url),
);

describe('Compose', () => {
  const files = { 'compose.yaml': COMPOSE, 'conf/sentinel.conf': SENTINEL };

  test('anchors, defaults, replicas, names and mounts make the topology', () => {
    expect(topologyOf(files)).toMatchObject({
      mode: 'sentinel',
      masters: 1,
      replicas: 2,
      sentinels: 3,
      quorum: 2,
      config: { maxmemory: '64mb' },
      sentinelConfig: { 'down-after-milliseconds': 5000 },
      nodes: {
        m1: { label: 'primary', supervisor: 'docker', masterName: 'cache' },
        r1: { label: 'follower-1', supervisor: 'docker' },
        r2: { label: 'follower-2', supervisor: 'docker' },
        s1: { label: 'watcher-1' },
        s2: { label: 'watcher-2' },
        s3: { label: 'watcher-3' },
      },
    });
  });

  test('the report gives each thing its file and line, through anchors too', () => {
    expect(notesOf(files, 'used').join('\n')).toMatch(
      /compose.yaml:2 image: redis:7.2-alpine \| Version 7.2[^]*sentinel.conf:3 sentinel down/,
    );
    expect(notesOf(files, 'assumed').join('\n')).toMatch(/:3 restart: always[^]*:13 \$\{MEMORY\}/);
    expect(notesOf(files, 'notModelled')).toEqual(['compose.yaml:5 web | Not a Redis server.']);
  });

  test('a mounted file is named when it is missing, and found when it has lost its folder or name', () => {
    expect(notesOf({ 'compose.yaml': COMPOSE }, 'missing')[0]).toContain(
      'compose.yaml:19 ./conf/sentinel.conf',
    );
    for (const name of ['sentinel.conf', 'pasted'])
      expect(topologyOf({ 'compose.yaml': COMPOSE, [name]: SENTINEL })).toEqual(topologyOf(files));
  });

  test('a .env file and an override file are applied', () => {
    const override = 'services:\n  follower:\n    deploy: { replicas: 1 }\n';
    const topology = topologyOf({
      ...files,
      '.env': 'MEMORY=8mb # small\n',
      'compose.override.yaml': override,
    });
    expect(topology).toMatchObject({ replicas: 1, nodes: { r1: { config: { maxmemory: '8mb' } } } });
  });

  test('sentinels in a file of their own may write their config in a script, and use a static address', () => {
    const data = `services:
  a: { image: redis, networks: { net: { ipv4_address: 172.20.0.9 } } }
  b: { image: redis, command: "redis-server --replicaof a 6379" }`;
    const watchers = `services:
  s:
    image: redis
    environment: [WAIT=4000]
    command: >
      sh -c 'echo "sentinel monitor mymaster 172.20.0.9 6379 1" > /s.conf &&
      echo "sentinel down-after-milliseconds mymaster $$WAIT" >> /s.conf &&
      exec redis-server /s.conf --sentinel'`;
    expect(topologyOf({ 'data.yml': data, 'watchers.yml': watchers })).toMatchObject({
      replicas: 1,
      sentinels: 1,
      quorum: 1,
      sentinelConfig: { 'down-after-milliseconds': 4000 },
      nodes: { m1: { label: 'a' } },
    });
  });

  test('a built image is read from its Dockerfile and entry script', () => {
    const topology = topologyOf({
      'compose.yml':
        'services:\n  db: { image: redis }\n  guard: { build: ./guard, environment: { QUORUM: 1 } }',
      'guard/Dockerfile':
        'FROM redis:5\nENV QUORUM 2\nCOPY s.conf /etc/\nCOPY go.sh /usr/local/bin/\nENTRYPOINT ["go.sh"]',
      'guard/go.sh':
        '#!/bin/sh\nsed -i "s/\\$QUORUM/$QUORUM/" /etc/s.conf\nexec redis-server /etc/s.conf --sentinel',
      'guard/s.conf': 'sentinel monitor mymaster db 6379 $QUORUM',
    });
    expect(topology).toMatchObject({ mode: 'sentinel', quorum: 1 });
  });
});

test('a rewritten sentinel.conf gives every node and host, and one redis.conf their settings', () => {
  const { scenario, notes } = imported(
    { 'sentinel.conf': REWRITTEN, 'redis.conf': REDIS },
    { r2: 'elsewhere' },
  );
  const { nodes, ...rest } = scenario.topology;
  expect(
    Object.values(nodes)
      .map(({ host }) => host)
      .join(' '),
  ).toBe('10.0.0.2 10.0.0.1 elsewhere 10.0.0.1 10.0.0.2 10.0.0.3');
  expect(rest.config).toEqual({
    appendonly: 'yes',
    'maxmemory-policy': 'allkeys-lru',
    save: ['900 1', '60 1000'],
  });
  expect(notes).toContainEqual(
    expect.objectContaining({ status: 'unknown', line: 4, subject: 'sentinel notification-script …' }),
  );
});

test('a node table, in old and new forms, runs with its own slots and replicas', async () => {
  const { scenario } = imported({
    'nodes.conf': TABLE,
    'redis.conf': 'cluster-enabled yes\ncluster-node-timeout 5000\nprotected-mode no',
  });
  expect(scenario.topology).toMatchObject({
    replicas: [1, 0, 0],
    config: { 'cluster-node-timeout': 5000 },
    nodes: {
      m1: { host: '10.0.0.1', slots: '0-100 16383' },
      m2: { host: '10.0.0.1' },
      r1: { host: '10.0.0.2' },
    },
  });
  const lab = await createLab(toYaml(scenario));
  const slots = await lab.command('m3', ['CLUSTER', 'SLOTS']);
  expect(slots.map(([first, last]) => `${first}-${last}`).join(' ')).toBe(
    '0-100 101-9000 9001-16382 16383-16383',
  );
  expect(await lab.command('m1', ['INFO', 'replication'])).toContain('connected_slaves:1');
});

test('a master without a replica stays so, as in the running cluster', async () => {
  const table = `${TABLE}${id(6)} 10.0.0.3:7001@17001 slave ${id(1)} 0 1 1 connected`;
  const lab = await createLab(toYaml(imported({ table }).scenario));
  await lab.advance(10_000);
  expect(await lab.command('m1', ['INFO', 'replication'])).toContain('connected_slaves:2');
});

test('a create line spreads masters over hosts, and keeps replicas from their masters', () => {
  const { nodes } = topologyOf({ line: CREATE });
  expect(
    Object.values(nodes)
      .map(({ label }) => label)
      .join(' '),
  ).toBe('a:7000 b:7000 c:7000 b:7001 c:7001 a:7001');
});

test('a dump is starting data: alone, under an AOF, and shared out in a cluster', async () => {
  const keyCount = async (files, nodes) => {
    const lab = await createLab(
      toYaml(imported({ 'dump.rdb': DUMP, ...files }, {}, { includeData: true }).scenario),
    );
    return (await Promise.all(nodes.map((node) => lab.command(node, ['DBSIZE'])))).reduce((a, b) => a + b);
  };
  const count = await keyCount({}, ['m1']);
  expect(count).toBeGreaterThan(5);
  expect(await keyCount({ 'sentinel.conf': REWRITTEN, 'redis.conf': REDIS }, ['r2'])).toBe(count);
  expect(await keyCount({ line: CREATE }, ['m1', 'm2', 'm3'])).toBe(count);
});

test("a dump's keys stay out of the scenario unless they are asked for", () => {
  const { scenario, notes, hasDump } = imported({ 'dump.rdb': DUMP });
  expect(scenario.topology.nodes.m1).toEqual({ label: 'dump.rdb' });
  expect([hasDump, notes[0].why.en]).toEqual([true, expect.stringContaining('--include-data')]);
});

describe('refusals', () => {
  test.each([
    [
      'port 6379\nappendfsync yes',
      /:2 appendfsync yes .*must be one of the following: everysec, always, no.*default, everysec/,
    ],
    ['port 6379 // the port', /:1 port 6379 … .*wrong number of arguments.*line of its own/],
    ['port 6379\nbind 0.0.0.0 # all', /:2 bind .*Failed listening.*line of its own/],
    ['port 6379\nmaxmemroy 1gb', /:2 maxmemroy … .*Bad directive.*spelling/],
    [TABLE.replace(' connected 9001', '\nconnected 9001'), /:4 CLUSTER NODES .*without wrapping/],
    ['redis-cli --cluster create a:1 b:1 c:1 --cluster-replicas 1', /at least 3 master nodes/],
    [COMPOSE.replace(/^ +/gm, ''), /indentation has been lost/],
    [COMPOSE.replace('- ./conf', '– ./conf'), /:19 .*typographic dash/],
    [COMPOSE.replace('--slaveof', '–slaveof'), /:13 .*typographic dash/],
    [CREATE.replace('--cluster-r', '–cluster-r'), /typographic dash/],
    [COMPOSE.replace(' /etc/redis/sentinel.conf', ''), /Sentinel needs config file/],
    [COMPOSE.replaceAll('    ', '\t'), /with tabs and some with spaces/],
    [DUMP.subarray(0, 200), /Short read/],
    [Buffer.from('port 1', 'utf16le'), /Save it as UTF-8/],
    ['Dear diary', /No Redis server was found/],
  ])('%#', (content, pattern) => {
    expect(notesOf({ given: content }, 'refused').join('\n')).toMatch(pattern);
    expect(imported({ given: content }).scenario).toBeUndefined();
  });

  test('a hostname that Redis 5 took is imported, with a word about newer versions', () => {
    const files = {
      'c.yml': COMPOSE.replace('redis:7.2\n', 'redis:5.0\n'),
      'sentinel.conf': SENTINEL.replace(/.*\n/, ''),
    };
    expect(topologyOf(files).sentinels).toBe(3);
    expect(notesOf(files, 'warning')[0]).toContain('Redis 5.0 looks a hostname up once');
  });
});

describe('files as people save them', () => {
  const isConfig = (name) => name.endsWith('.conf');
  const variants = {
    'CRLF and a byte-order mark': (text) => `\ufeff${text.replaceAll('\n', '\r\n')}`,
    tabs: (text, name) =>
      isConfig(name)
        ? text.replaceAll(' ', '\t')
        : text.replace(/^( {2})+/gm, (indent) => '\t'.repeat(indent.length / 2)),
    'upper case': (text, name) =>
      isConfig(name) ? text.replace(/^(sentinel )?\S+|yes/gm, (word) => word.toUpperCase()) : text,
    'blank lines and Chinese comments': (text) => text.replace(/(?<!\\)\n/g, '\n\n# 注释：端口 — “主”\n'),
    'a macOS prompt': (text) => `laptop:redis me$ cat file\n${text}`,
    'a redis-cli prompt': (text) => `redis 127.0.0.1:7000> cluster nodes\n${text}`,
    'a code fence': (text) => `\`\`\`yaml\n${text.replaceAll(': ', ':\u00a0')}\`\`\`\n`,
    prompts: (text) => `[root@db1 ~]# cat file\n${text}\nuser@db1:~$ `,
  };
  const sets = [
    { 'compose.yaml': COMPOSE, 'sentinel.conf': SENTINEL },
    { 'sentinel.conf': REWRITTEN, 'redis.conf': REDIS },
    { table: TABLE },
    { line: CREATE },
  ];
  test.each(Object.entries(variants))('%s', async (_, vary) => {
    for (const files of sets) {
      const varied = Object.fromEntries(
        Object.entries(files).map(([name, text]) => [name, vary(text, name)]),
      );
      expect(topologyOf(varied)).toEqual(topologyOf(files));
    }
    const { scenario } = imported(sets[0]);
    expect(await readScenario(vary(toYaml(scenario), 'scenario.yaml'))).toEqual(scenario);
  });
});
