// What Docker would start is never refused, and what Redis would stop at is never passed.
import { describe, expect, test } from 'vitest';
import { composed } from './test-deployments.ts';
import { imported, notesOf, topologyOf } from './testing.ts';

const yaml = (...lines) => ({
  'compose.yaml': ['services:', '  db:', '    image: redis:7.2', ...lines].join('\n'),
});
const composeOf = (services, top = {}) => ({ 'compose.yaml': JSON.stringify({ services, ...top }) });
const running = (command, more = {}) => composeOf({ db: { image: 'redis:7.2', command, ...more } });
const doubtsOf = (files) => imported(files).scenario.imported.unknowns?.map(({ subject }) => subject) ?? [];

describe('YAML that Compose takes, though the standard does not', () => {
  test.each([
    ['a list that is not indented', ['    command: [', '    "--port", # as agreed', '    "7001"', ']']],
    ['a text that is not indented', ['    command: "--port', '    7001"']],
    ['a comment with no space before it', ['    command: "--port 7001"# as agreed']],
  ])('%s is read', (_, lines) => {
    expect(topologyOf(yaml(...lines)).nodes.m1.port).toBe(7001);
  });

  test('keeps the numbers of its lines', () => {
    const files = yaml('    command: [', '    "--port", "7001"]', '    restart: often');
    expect(notesOf(files, 'refused')).toEqual([expect.stringContaining('compose.yaml:6 restart')]);
  });
});

test.each(
  Object.entries({
    'a mistake in another project': { ...yaml(), 'web/compose.yaml': 'services:\n  web: [nginx' },
    "other tools' YAML": {
      'compose.ha.yaml': yaml()['compose.yaml'],
      '.gitlab-ci.yml': 'image: node\nservices:\n  - redis',
      'config/services.yaml': 'services:\n  mailer: ~',
    },
    "another service's many ports": yaml(
      '  turn:',
      '    image: turn',
      '    ports: ["40000-60000:40000-60000"]',
    ),
    'a directive that only Valkey 8 has': running('--events-per-io-thread 2', { image: 'valkey/valkey:8' }),
  }),
)('%s has no bearing on the import', (_, files) => {
  expect(doubtsOf(files)).toEqual([]);
});

test.each([
  ['/tmp/a.conf', running('sh -c "python3 /make.py; redis-server /tmp/a.conf"')],
  ['/lent/a.conf', running('redis-server /lent/a.conf', { volumes_from: ['container:lender'] })],
  ['requirepass', running('sh -c "redis-server --requirepass $$PW"', { env_file: ['secret.env'] })],
  ['networks', composeOf({ db: { image: 'redis', networks: ['${NET}'] } }, { networks: { back: {} } })],
  [
    'base.yaml',
    composeOf(
      { db: { image: 'redis', networks: ['back'], volumes: ['kept:/data'] } },
      { include: ['base.yaml'], networks: { front: {} }, volumes: { logs: {} } },
    ),
  ],
  ['ports: 1-60000', running('redis-server', { ports: ['1-60000'] })],
  ['proto-max-bulk-len 1kb', running('--proto-max-bulk-len 1kb', { image: 'redis:5' })],
  ['graph.threads …', running('--loadmodule /graph.so --graph.threads 4')],
  [
    'redis-cli --cluster create',
    { ...running('--cluster-enabled yes'), 'README.md': 'redis-cli --cluster create db:6379 ...' },
  ],
])('%#: %s is unknown, as Redis may well start', (subject, files) => {
  expect(doubtsOf(files)).toContain(subject);
});

test('a password that a blank variable leaves out stops the server', () => {
  const files = { ...running('redis-server --requirepass ${PW}'), '.env': 'PW=' };
  expect(notesOf(files, 'refused').join()).toContain('wrong number of arguments');
});

test.each([
  ['redis-cli ping', '--port 7001', ['db']],
  ['redis-cli -p 7001 ping', '--port 7001', []],
  ['redis-cli ping | grep PONG', '--requirepass a', ['db']],
  ['redis-cli -a a ping | grep PONG', '--requirepass a', []],
])('a service that waits for "%s" of a server with %s leaves unknown: %j', (check, command, subjects) => {
  const db = { image: 'redis:7.2', command, healthcheck: { test: check } };
  const next = { image: 'redis:7.2', depends_on: { db: { condition: 'service_healthy' } } };
  expect(doubtsOf(composeOf({ db, next }))).toEqual(subjects);
  expect(doubtsOf(composeOf({ db, next: { ...next, depends_on: ['db'] } }))).toEqual([]);
});

test("a sentinel's config that no service uses cannot earn a pass", () => {
  const { 'watch.conf': conf } = composed();
  const { scenario } = imported({
    ...running('redis-server', { ports: ['6379:6379'] }),
    'old/sentinel.conf': conf,
  });
  expect(scenario.imported.unknowns).toContainEqual(
    expect.objectContaining({ subject: 'sentinel.conf', onlyAddsTrouble: true }),
  );
});

test.each([
  ['\r\n', '', ['start.sh']],
  ['\r\n', 'RUN dos2unix /start.sh', []],
  ['\n', '', []],
])('a script whose lines end in %j, built with "%s", leaves unknown: %j', (end, step, subjects) => {
  const files = {
    ...composeOf({ db: { build: '.' } }),
    Dockerfile: `FROM redis:7.2\nCOPY start.sh /\n${step}\nCMD ["sh", "/start.sh"]`,
    'start.sh': ['#!/bin/sh', 'exec redis-server', ''].join(end),
  };
  expect(doubtsOf(files)).toEqual(subjects);
});

test.each([
  ['10.5.0.1', ['10.5.0.1']],
  ['10.5.0.2', []],
])('a container at %s leaves unknown: %j, as the first address is the gateway', (ipv4_address, subjects) => {
  const db = { image: 'redis:7.2', networks: { back: { ipv4_address } } };
  const networks = { back: { ipam: { config: [{ subnet: '10.5.0.0/24' }] } } };
  expect(doubtsOf(composeOf({ db }, { networks }))).toEqual(subjects);
});

describe('a service that creates a cluster', () => {
  const CREATE = 'redis-cli --cluster create a:6379 b:6379 c:6379';
  const whysOf = (script, more = {}) => {
    const node = { image: 'redis:7.2', command: '--cluster-enabled yes' };
    const init = { image: 'redis:7.2', command: ['sh', '-c', script], ...more };
    const { scenario } = imported(composeOf({ a: node, b: node, c: node, init }));
    return (scenario.imported.unknowns ?? []).map(({ why }) => why.en).join();
  };

  test.each([CREATE, `yes | ${CREATE}`])('gets no answer with %s', (script) => {
    expect(whysOf(script)).toContain('nobody can answer');
  });

  test.each([
    [`echo yes | ${CREATE}`, {}],
    [CREATE, { stdin_open: true }],
    [CREATE, { environment: ['REDISCLI_CLUSTER_YES=1'] }],
  ])('gets its answer with %s and %j', (script, more) => {
    expect(whysOf(script, more)).toBe('');
  });

  test('is told when a line break cuts its nodes off', () => {
    expect(whysOf(CREATE.replace(' a:', '\na:'))).toContain('It lists no nodes');
  });
});

describe('a cluster', () => {
  const clusterOf = (image, flags) => ({
    ...composeOf(
      Object.fromEntries(
        [1, 2, 3].map((number) => [
          `n-${number}`,
          {
            image,
            command: `--cluster-enabled yes ${flags}`,
            networks: { default: { ipv4_address: `10.5.0.1${number}` } },
          },
        ]),
      ),
    ),
    'README-SETUP.md': 'redis-cli --cluster create 10.5.0.11:6379 10.5.0.12:6379 10.5.0.13:6379',
  });

  test('may be created by any README', () => {
    expect(doubtsOf(clusterOf('redis:7.2', ''))).toEqual([]);
  });

  test.each([
    ['redis:6.2', 17001, true],
    ['redis:6.2', 16379, false],
    ['redis:7.2', 17001, false],
  ])('on %s that announces bus port %i may form otherwise than in the lab: %s', (image, port, isUnknown) => {
    const doubts = doubtsOf(clusterOf(image, `--cluster-announce-bus-port ${port}`));
    expect(doubts.includes('cluster-announce-bus-port')).toBe(isUnknown);
  });
});
