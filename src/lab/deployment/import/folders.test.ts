// What else a project's folder holds, besides the files that Compose reads.
import { describe, expect, test } from 'vitest';
import { importDeployment } from './import.ts';
import { composed } from './test-deployments.ts';
import { imported, notesOf, topologyOf } from './testing.ts';

const composeOf = (services) => JSON.stringify({ services });
const serving = (port) => `FROM redis:7.2\nCMD ["redis-server", "--port", "${port}"]`;

describe('images that are built by hand', () => {
  const compose = composeOf({ a: { image: 'acme/redis-left:3' }, b: { image: 'redis_right' } });
  const portsOf = (files) => Object.values(topologyOf(files).nodes).map(({ port }) => port);

  test.each(
    Object.entries({
      'their folders': {
        'compose.yaml': compose,
        'right/Dockerfile': serving(7002),
        'redis-left/Dockerfile': serving(7001),
      },
      'their Dockerfiles': {
        'run/compose.yaml': compose,
        'right.dockerfile': serving(7002),
        'Dockerfile.left': serving(7001),
      },
      'the lines that build them': {
        'compose.yaml': compose,
        Makefile:
          'all:\n\tdocker build -t acme/redis-left right\n\tdocker build . \\\n\t  -f left/Dockerfile --tag=redis_right:1',
        'right/Dockerfile': serving(7001),
        'left/Dockerfile': serving(7002),
      },
    }),
  )('are known by %s', (_, files) => {
    expect(portsOf(files)).toEqual([7001, 7002]);
    expect(notesOf(files, 'unknown')).toEqual([]);
  });

  test('stay unknown if nothing tells them apart', () => {
    const files = {
      'compose.yaml': compose,
      'one/Dockerfile': serving(7001),
      'two/Dockerfile': serving(7002),
    };
    expect(notesOf(files, 'unknown')).toHaveLength(2);
  });
});

describe('a file that cannot be read', () => {
  const compose = composeOf({ db: { image: 'redis:7.2', volumes: ['./data:/data'] } });
  const CUT_DUMP = new TextEncoder().encode('REDIS0011');
  const BINARY = new Uint8Array([1, 0, 0, 7]);

  test.each([
    ['data/temp-17.1.rdb', CUT_DUMP, 'notModelled'],
    ['data/dump.rdb', CUT_DUMP, 'unknown'],
    ['tools/old.conf', BINARY, 'notModelled'],
    ['compose.override.yaml', BINARY, 'refused'],
    ['.env', BINARY, 'refused'],
  ])('%s matters as much as it is used', (name, content, status) => {
    const { notes } = imported({ 'compose.yaml': compose, [name]: content });
    expect(notes.find(({ file }) => file === name).status).toBe(status);
  });
});

test.each([
  ['./conf/redis.conf', false, 'missing'],
  ['./conf/redis.conf', true, undefined],
  ['./other.conf', false, 'missing'],
  ['/srv/shop/redis.conf', false, undefined],
])(
  'a mount of %s, with a redis.conf that is named (%s) beside the Compose file, is %s',
  (source, isNamed, status) => {
    const db = { image: 'redis:7.2', command: '/redis.conf', volumes: [`${source}:/redis.conf`] };
    const { notes } = importDeployment([
      { name: 'compose.yaml', content: composeOf({ db }), isNamed },
      { name: 'redis.conf', content: 'port 7001', isNamed },
    ]);
    expect(notes.find((note) => note.status === 'missing')?.status).toBe(status);
  },
);

test('copies that only a README starts are started, and cannot be relied on', () => {
  const files = {
    ...composed({ watch: { deploy: {} } }),
    'README.md': 'Run `docker compose up --scale watch=3`.',
  };
  expect(topologyOf(files).sentinels).toBe(3);
  expect(notesOf(files, 'unknown').join()).toContain('README.md:1 watch | This line runs 3 copies');
});

describe('several deployments in one folder', () => {
  const inFolder = (folder, files) =>
    Object.fromEntries(Object.entries(files).map(([name, text]) => [`${folder}/${name}`, text]));
  const node = { image: 'redis:7.2', command: '--cluster-enabled yes' };

  test.each([
    ['a second set of sentinels', composed()],
    ['a cluster', { 'compose.yaml': composeOf({ a: node, b: node, c: node }) }],
  ])('have no verdict together: %s', (_, other) => {
    expect(notesOf({ ...composed(), ...inFolder('other', other) }, 'unknown').join()).toContain(
      'more than one deployment',
    );
  });
});

test('a cluster of containers that is too small for replicas fails however it was created', () => {
  const marksOf = (command) => {
    const node = { image: 'redis:7.2', command };
    const { scenario } = imported({ 'compose.yaml': composeOf({ a: node, b: node, c: node }) });
    return scenario.imported.unknowns.map(({ onlyAddsTrouble }) => onlyAddsTrouble);
  };
  expect(marksOf('--cluster-enabled yes')).toEqual([true]);
  expect(marksOf('--cluster-enabled yes --cluster-announce-ip 192.0.2.7')).toEqual([undefined]);
});

test('a service that another needs, and that no file defines, is missing', () => {
  expect(notesOf(composed({ db: { depends_on: ['setup'] } }), 'missing').join()).toContain('setup');
});

describe('a password that is kept out of the Compose file', () => {
  test('is traced to its line of .env', () => {
    const files = { ...composed({ both: '--requirepass ${PW}' }), '.env': 'OTHER=1\nPW=hunter2' };
    expect(notesOf(files, 'used').filter((note) => note.startsWith('.env'))).toEqual([
      expect.stringContaining('.env:2 PW'),
    ]);
  });

  test.each([
    ['--requirepass $$(cat /run/secrets/pw)', undefined],
    ['/run/secrets/pw', 1],
  ])('in a secret that was not given, with %s, leaves %s unknowns', (words, count) => {
    const db = { image: 'redis:7.2', command: ['sh', '-c', `redis-server ${words}`], secrets: ['pw'] };
    const compose = JSON.stringify({ services: { db }, secrets: { pw: { file: './pw.txt' } } });
    expect(imported({ 'compose.yaml': compose }).scenario.imported.unknowns?.length).toBe(count);
  });
});
