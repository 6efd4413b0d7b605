import { expect, test } from 'vitest';
import { topologyOf } from '../testing.ts';
import { read, settingsOf } from './testing.ts';

const line = (name, image, variables, more = '') =>
  `  ${name}: { image: "${image}", environment: [${variables}]${more} }\n`;
const one = (image, variables, more = '', files = {}) =>
  read({ 'compose.yaml': `services:\n${line('a', image, variables, more)}`, ...files });
const OPEN = 'ALLOW_EMPTY_PASSWORD=yes';

test.each([
  ['bitnamilegacy/redis', 'REDIS', 'MASTER', 'master'],
  ['docker.io/bitnami/valkey', 'VALKEY', 'PRIMARY', 'primary'],
])('the variables of %s make a master, its replicas and sentinels', (image, prefix, word, mode) => {
  const text = [
    line('db', image, `${prefix}_REPLICATION_MODE=${mode}, ${OPEN}`),
    line(
      'copy',
      image,
      `${prefix}_REPLICATION_MODE=replica, ${prefix}_${word}_HOST=db, ${OPEN}`,
      ', scale: 2',
    ),
    line(
      'guard',
      `${image}-sentinel`,
      `${prefix}_${word}_HOST=db, ${prefix}_SENTINEL_QUORUM=3`,
      ', scale: 5',
    ),
  ];
  const files = { 'compose.yaml': `services:\n${text.join('')}` };
  expect(topologyOf(files)).toMatchObject({
    mode: 'sentinel',
    masters: 1,
    replicas: 2,
    sentinels: 5,
    quorum: 3,
  });
  expect(read(files).notes('unknown', 'missing')).toEqual([]);
});

test("a replica keeps an AOF, announces its master's port, and follows that master at every start", () => {
  const variables =
    'REDIS_REPLICATION_MODE=slave, REDIS_MASTER_HOST=db, REDIS_PORT_NUMBER=7000, REDIS_PASSWORD=x, REDIS_MASTER_PASSWORD=y';
  const [replica] = one('bitnami/redis:7.2', `${variables}, REDIS_EXTRA_FLAGS=--hz 20`).instances;
  expect(settingsOf(replica)).toEqual(
    expect.arrayContaining([
      'appendonly yes',
      'port 7000',
      'replica-announce-port 6379',
      'masterauth y',
      'requirepass x',
      'hz 20',
    ]),
  );
  expect(replica.replicaOf).toMatchObject({
    values: ['db', '6379'],
    variable: 'REDIS_MASTER_HOST',
    isFlag: true,
  });
  expect(replica.exit).toBeUndefined();
});

test('a sentinel has slow timers by default, and keeps what it has saved', () => {
  const [sentinel] = one('bitnami/redis-sentinel:7.2', '').instances;
  expect(settingsOf(sentinel)).toEqual(
    expect.arrayContaining([
      'sentinel monitor mymaster redis 6379 2',
      'sentinel down-after-milliseconds mymaster 60000',
    ]),
  );
  expect(sentinel.configFile).toMatchObject({ access: 'writable', isRegenerated: false });
});

test.each([
  ['redis', '', /REDIS_PASSWORD is empty/],
  [
    'redis',
    'REDIS_PASSWORD=x, REDIS_REPLICATION_MODE=slave, REDIS_MASTER_HOST=db',
    /REDIS_MASTER_PASSWORD is empty/,
  ],
  ['redis', `${OPEN}, REDIS_REPLICATION_MODE=primary`, /REDIS_REPLICATION_MODE/],
  ['redis-cluster', OPEN, /REDIS_NODES/],
])('%#: the image %s exits', (image, variables, why) => {
  expect(one(`bitnami/${image}`, variables).instances[0].exit).toMatchObject({
    at: 'start',
    why: { en: expect.stringMatching(why) },
  });
});

test('a mounted config replaces the variables, and overrides are added to them', () => {
  const mounted = (name) =>
    one('bitnami/redis', 'REDIS_PASSWORD=x', ', volumes: [./etc:/opt/bitnami/redis/mounted-etc]', {
      [`etc/${name}`]: 'hz 20',
    }).instances[0];
  expect(settingsOf(mounted('redis.conf'))).toEqual(['hz 20', 'daemonize no']);
  expect(mounted('redis.conf').configFile.isRegenerated).toBe(true);
  expect(settingsOf(mounted('overrides.conf'))).toEqual(expect.arrayContaining(['requirepass x', 'hz 20']));
});

test('a password may come from a secret', () => {
  const text = `services:\n${line('a', 'bitnami/redis', 'REDIS_PASSWORD_FILE=/run/secrets/p', ', secrets: [p]')}secrets: { p: { file: ./p.txt } }`;
  expect(read({ 'compose.yaml': text, 'p.txt': 'x\n' }).instances[0].value('requirepass')).toBe('x');
  expect(read({ 'compose.yaml': text }).instances[0].value('requirepass')).toMatch(/^\$\{/);
});

test('the creator makes a cluster of REDIS_NODES', () => {
  const names = ['a', 'b', 'c', 'd', 'e', 'f'];
  const variables = (name) =>
    `${OPEN}, REDIS_NODES=${names.join(' ')}, REDIS_CLUSTER_CREATOR=${name === 'f'}`;
  const files = {
    'compose.yaml': `services:\n${names.map((name) => line(name, 'bitnami/redis-cluster:7.2', variables(name))).join('')}`,
  };
  expect(topologyOf(files)).toMatchObject({ mode: 'cluster', masters: 3, replicas: 1 });
  expect(read(files).notes('unknown', 'missing')).toEqual([]);
});

test('a variable is unknown if some release may read it, and ignored if it is known to be', () => {
  const result = one('bitnami/redis-sentinel', 'REDIS_SENTINEL_NEW_THING=1, REDIS_PASSWORD=x, TZ=UTC');
  expect(result.notes('unknown')).toEqual(['compose.yaml:2 REDIS_SENTINEL_NEW_THING']);
  expect(result.notes('warning')).toEqual(['compose.yaml:2 REDIS_PASSWORD']);
});

test('an early release may read REDIS_PORT, and its creator is no node', () => {
  expect(one('bitnami/redis:6.0', `${OPEN}, REDIS_PORT=1`).notes('unknown')).toEqual([
    'compose.yaml:2 REDIS_PORT',
  ]);
  expect(one('bitnami/redis:7.2', `${OPEN}, REDIS_PORT=1`).notes('unknown')).toEqual([]);
  const { instances, creations } = one(
    'bitnami/redis-cluster:6.0',
    'REDIS_NODES=b c d, REDIS_CLUSTER_CREATOR=yes',
  );
  expect([instances.length, creations.length]).toEqual([0, 1]);
});
