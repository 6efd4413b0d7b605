import { beforeAll, expect, test } from 'vitest';
import { loadEngines } from '../../../redis/profiles/engines.ts';
import { drilled, failuresOf } from '../drill/testing.ts';
import { imported } from '../import/testing.ts';

beforeAll(loadEngines);

const WATCH = `sentinel resolve-hostnames yes
sentinel monitor shop db 6379 2
sentinel down-after-milliseconds shop 2000
sentinel failover-timeout shop 4000
`;

/** A master, a replica by flag, and three sentinels. Each service is one line, from line 2. */
function shop({ db = '', copy = '', watcher = '', mount = '', watch = WATCH } = {}) {
  const start = mount
    ? 'redis-sentinel /etc/watch.conf'
    : 'sh -c "cp /etc/watch.conf /data && redis-sentinel /data/watch.conf"';
  return {
    'watch.conf': watch,
    'compose.yaml': `services:
  db: { image: 'redis:7.2', command: 'redis-server --appendonly yes ${db}' }
  copy: { image: 'redis:7.2', command: 'redis-server --appendonly yes --replicaof db 6379 ${copy}' }
  watcher: { image: 'redis:7.2', scale: 3, command: '${start}', volumes: ['./watch.conf:/etc/watch.conf${mount}']${watcher} }
networks: { admin: {} }
`,
  };
}

const drilledFrom = (files, options = {}) =>
  drilled(imported(files).scenario, { lose: ['node'], ...options });
const editsOf = ({ edits }) => edits.map(({ place, from, to }) => [place?.file, place?.line, from, to]);

test.each([
  [
    'before any loss: broken readOnlyConfig',
    shop({ mount: ':ro' }),
    ['compose.yaml', 4, undefined, undefined],
  ],
  [
    'before any loss: broken passwordMismatch',
    shop({ db: '--requirepass tulip', copy: '--requirepass tulip' }),
    ['compose.yaml', 3, undefined, '--masterauth THE-RIGHT-PASSWORD'],
  ],
  [
    'before any loss: broken passwordMismatch',
    shop({
      db: '--requirepass rose --masterauth rose --user eye on ">tulip" allchannels +@all',
      copy: '--requirepass rose --masterauth rose --user eye on ">tulip" allchannels +@all',
      watch: `${WATCH}sentinel auth-pass shop tulip`,
    }),
    ['watch.conf', undefined, undefined, 'sentinel auth-user shop THE-RIGHT-USER'],
  ],
  [
    'before any loss: broken wrongAddress',
    shop({ copy: '--replica-announce-ip 127.0.0.1' }),
    ['compose.yaml', 3, '--replica-announce-ip 127.0.0.1', undefined],
  ],
  [
    'before any loss: broken separateNetworks',
    shop({ watcher: ', networks: [admin]' }),
    ['compose.yaml', 4, undefined, 'networks: { admin: {}, default: {} }'],
  ],
  [
    'before any loss: broken boundToLoopback',
    shop({ db: '--bind 127.0.0.1' }),
    ['compose.yaml', 2, '--bind 127.0.0.1', '--bind 0.0.0.0'],
  ],
  [
    'node m1: staysDown commandRenamed',
    shop({ copy: '--rename-command SLAVEOF ""' }),
    ['compose.yaml', 3, '--rename-command SLAVEOF ""', undefined],
  ],
  [
    'successor of m1 restarts: staysDown demotedAtRestart',
    shop(),
    ['compose.yaml', 3, '--replicaof db 6379', undefined],
  ],
])('%s, and the fix names the line', async (failure, files, edit) => {
  const report = await drilledFrom(files, { seeksFix: true });
  expect([report.verdict, failuresOf(report)]).toEqual(['fail', expect.arrayContaining([failure])]);
  expect([report.fix.result, editsOf(report.fix.remedies[0])]).toEqual([
    'works',
    expect.arrayContaining([edit]),
  ]);
  expect(JSON.stringify(report)).not.toContain('tulip');
  expect(JSON.stringify(report.fix.remedies)).not.toContain('198.18');
});

test('a sentinel that may not look names up exits, with its own error', async () => {
  const { causes } = await drilledFrom(shop({ watch: WATCH.replace(/.*\n/, '') }));
  expect(causes).toMatchObject([
    { kind: 'exitsAtStart', text: { en: expect.stringContaining("Can't resolve") } },
  ]);
});

test("a sentinel that cannot write its config is quoted without the lab's own path", async () => {
  const { causes } = await drilledFrom(shop({ mount: ':ro' }));
  expect(causes[0].text.en).toContain('config file … is not writable');
});

test("sentinels that the master has always refused are the cause in the master's row too", async () => {
  const locked = '--requirepass tulip --masterauth tulip';
  const { rows } = await drilledFrom(shop({ db: locked, copy: locked }));
  expect(rows.map(({ title, causes }) => [title.en, causes[0].kind])).toEqual([
    ['before any loss', 'passwordMismatch'],
    ['node m1', 'passwordMismatch'],
  ]);
});

test('a missing file makes a failure doubtful, unless the given files state its cause', async () => {
  const lacking = (files) => ({ ...files, 'compose.yaml': `include: [more.yaml]\n${files['compose.yaml']}` });
  const alone = await drilledFrom(lacking({ 'compose.yaml': "services: { db: { image: 'redis:7.2' } }" }));
  expect([alone.verdict, alone.unknowns[0].text.en]).toEqual([
    'unknown',
    expect.stringContaining('more.yaml'),
  ]);
  expect((await drilledFrom(lacking(shop({ mount: ':ro' })))).verdict).toBe('fail');
});

test('a module cannot explain a failure, so the failure stands', async () => {
  const report = await drilledFrom({ 'redis.conf': 'protected-mode no\nloadmodule /opt/mine.so' });
  expect([report.verdict, report.unknowns.length]).toEqual(['fail', 1]);
});

test('a cluster that is created through published ports needs its bus ports published too', async () => {
  const ports = [7001, 7002, 7003];
  const services = ports.map(
    (port) =>
      `  n${port}: { image: 'redis:7.2', command: redis-server --port ${port} --cluster-enabled yes, ports: ['${port}:${port}'] }`,
  );
  const files = {
    'compose.yaml': ['services:', ...services].join('\n'),
    'create.sh': `redis-cli --cluster create ${ports.map((port) => `192.0.2.9:${port}`).join(' ')}`,
  };
  const { causes, fix } = await drilledFrom(files, { seeksFix: true });
  expect([causes[0].text.en, fix.remedies[0].edits[0].to]).toEqual([
    expect.stringContaining('cluster bus'),
    "'17001:17001'",
  ]);
});

test('an edit replaces the line that the file has, even where that repeats a default', async () => {
  const compose =
    "services:\n  db: { image: 'redis:7.2', command: redis-server --appendonly no, restart: always }";
  const { fix } = await drilledFrom({ 'compose.yaml': compose }, { seeksFix: true });
  expect(fix.remedies.flatMap(editsOf)).toContainEqual([
    'compose.yaml',
    2,
    '--appendonly no',
    '--appendonly yes',
  ]);
});

test.each([
  [
    'sharedId',
    shop({ watch: `${WATCH}sentinel myid ${'1f'.repeat(20)}` }),
    `sentinel myid ${'1f'.repeat(20)}`,
  ],
  ['wrongAddress', shop({ db: '--replicaof db 6379' }), '--replicaof db 6379'],
])('a line that was copied to every node is the cause %s, and is taken out', async (kind, files, from) => {
  const { causes, fix } = await drilledFrom(files, { lose: ['host'], seeksFix: true });
  expect([causes[0].kind, fix.remedies[0].edits[0].from]).toEqual([kind, from]);
});

test('a data folder on a tmpfs loses everything at a restart', async () => {
  const compose =
    "services:\n  db: { image: 'redis:7.2', command: redis-server --appendonly yes, restart: always, tmpfs: [/data] }";
  expect(failuresOf(await drilledFrom({ 'compose.yaml': compose }))).toContain(
    'node m1 crashes: losesData volatileData',
  );
});

test('a config without protected-mode is protected', async () => {
  const report = await drilledFrom({ 'a.conf': 'port 6379', 'b.conf': 'port 6379\nreplicaof 10.1.1.1 6379' });
  expect(report.causes.map(({ kind }) => kind)).toContain('protectedMode');
});

test('one Compose file does not survive the loss of its machine, and the fix spreads it out', async () => {
  const { scenario } = imported(shop());
  const report = await drilled(
    { ...scenario, topology: { ...scenario.topology, nameMissDelay: 0 } },
    { lose: ['host'], seeksFix: true },
  );
  expect(failuresOf(report)).toEqual([expect.stringMatching(/^host \S+: staysDown oneMachine$/)]);
  expect(report.fix).toMatchObject({ result: 'works', after: { lossCount: 3 } });
});

test("Bitnami's nodes depend on the resolver, and a fix is spelled as its variables", async () => {
  const open = 'ALLOW_EMPTY_PASSWORD: "yes"';
  const compose = `services:
  db: { image: 'bitnami/redis:7.2', environment: { ${open}, REDIS_REPLICATION_MODE: master } }
  copy: { image: 'bitnami/redis:7.2', scale: 2, environment: { ${open}, REDIS_REPLICATION_MODE: slave, REDIS_MASTER_HOST: db } }
  watcher: { image: 'bitnami/redis-sentinel:7.2', scale: 3, environment: { ${open}, REDIS_MASTER_HOST: db } }`;
  const { scenario } = imported({ 'compose.yaml': compose });
  expect((await drilled(scenario, { lose: ['node'] })).verdict).toBe('unknown');
  const quick = { ...scenario, topology: { ...scenario.topology, nameMissDelay: 0 } };
  const { fix } = await drilled(quick, { lose: ['node'], maxOutageMs: 45_000, seeksFix: true });
  expect(fix.remedies[0].edits).toMatchObject([
    { place: { line: 4 }, to: expect.stringMatching(/^REDIS_SENTINEL_DOWN_AFTER_MILLISECONDS=\d+$/) },
  ]);
});
