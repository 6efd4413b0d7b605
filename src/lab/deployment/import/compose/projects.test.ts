import { describe, expect, test } from 'vitest';
import { read } from '../containers/testing.ts';
import { imported } from '../testing.ts';

const BASE = `services:
  cache:
    image: redis:6.2
    command: --hz 20
    deploy: { replicas: 2 }
`;
const change = (line) => `services:\n  cache:\n    ${line}\n`;
const TWO = ['cache-1, hz 20', 'cache-2, hz 20'];

describe('an override file', () => {
  const overridden = (line) => read({ 'compose.yaml': BASE, 'compose.override.yaml': change(line) });

  test('that names another image changes the service, and adds none', () => {
    const { summary, instances } = overridden('image: redis:7.2');
    expect(summary).toEqual(TWO);
    expect(instances[0].version).toBe('7.2');
  });

  test('that sets one key of deploy keeps the others', () => {
    const { summary, instances } = overridden('deploy: { resources: { limits: { memory: 1.5G } } }');
    expect(summary).toEqual(TWO);
    expect(instances[1].container.memoryLimitBytes).toEqual({
      value: 1.5 * 2 ** 30,
      place: { file: 'compose.override.yaml', line: 3 },
    });
  });

  test("that resets the command brings back the image's own", () => {
    expect(overridden('command: !reset null').summary).toEqual(['cache-1', 'cache-2']);
    expect(overridden('deploy: !override {}').summary).toEqual(['cache, hz 20']);
  });
});

describe('a file that Compose does not load', () => {
  const files = { 'compose.local.yaml': change('command: --hz 1'), 'compose.yaml': BASE };
  const APPLIED = ['cache-1, hz 1', 'cache-2, hz 1'];

  test('is left out, and the report says so', () => {
    expect(read(files).summary).toEqual(TWO);
    expect(read(files).notes('warning')).toEqual(['compose.local.yaml: compose.local.yaml']);
  });

  test('is applied when it is named, chosen or listed in .env', () => {
    expect(read(files, {}, Object.keys(files)).summary).toEqual(APPLIED);
    expect(read(files, { composeFiles: ['compose.yaml', 'compose.local.yaml'] }).summary).toEqual(APPLIED);
    expect(read({ ...files, '.env': 'COMPOSE_FILE=compose.yaml:compose.local.yaml' }).summary).toEqual(
      APPLIED,
    );
    expect(read(files, { composeFiles: ['compose.lost.yaml'] }).notes('refused')).toEqual([
      ': compose.lost.yaml',
    ]);
  });

  test('is not guessed at when several define the same services', () => {
    expect(read({ 'live.yml': BASE, 'trial.yml': BASE }).notes('unknown')).toEqual([
      'live.yml: live.yml trial.yml',
    ]);
  });
});

describe('a service with a profile', () => {
  const files = {
    'compose.yaml': `services:
  cache: { image: redis }
  guard: { image: redis, profiles: [watched], command: redis-sentinel /data/guard.conf, volumes: ['./guard:/data'] }`,
    'guard/guard.conf': 'sentinel monitor m 10.0.0.1 6379 1',
  };
  const labelsOf = ({ instances }) => instances.map(({ label }) => label).join(' ');

  test('runs only when that is chosen', () => {
    expect(labelsOf(read(files))).toBe('cache');
    expect(labelsOf(read(files, { profiles: ['watched'] }))).toBe('cache guard');
    expect(labelsOf(read({ ...files, '.env': 'COMPOSE_PROFILES=watched' }))).toBe('cache guard');
    expect(read(files, { profiles: ['wached'] }).notes('refused')).toEqual([': wached']);
  });

  test('is offered, and its config makes no node while it is off', () => {
    const { scenario, profiles } = imported(files);
    expect([scenario.topology.mode, profiles]).toEqual(['standalone', ['watched']]);
  });
});

test('an included file has paths of its own, and is missing when it was not given', () => {
  const main = { 'compose.yaml': `include: [more/copy.yaml]\n${BASE}` };
  const part = {
    'more/copy.yaml': 'services:\n  copy: { image: redis, command: /c.conf, volumes: [./c.conf:/c.conf] }',
    'more/c.conf': 'replicaof cache 6379',
  };
  expect(read({ ...main, ...part }).summary).toEqual(['copy, replicaof cache 6379', ...TWO]);
  expect(imported(main).scenario.imported.unknowns).toMatchObject([{ line: 1, subject: 'more/copy.yaml' }]);
});

test.each([
  ['include', 'include: [compose.yaml]\nservices: {}'],
  ['extends', 'services:\n  a: { image: redis, extends: b }\n  b: { extends: a }'],
  ['extends', 'services:\n  a: { image: redis, extends: nobody }'],
  ['image', 'services:\n  a: { command: redis-server }'],
  ['command', 'services:\n  a: { image: redis, command: redis-server "x }'],
  ['container_name', 'services:\n  a: { image: redis, container_name: a, scale: 2 }'],
  ['back', 'services:\n  a: { image: redis, networks: [back] }\nnetworks: { front: {} }'],
  ['b', 'services:\n  a: { image: redis, depends_on: [b] }\n  b: { image: redis, profiles: [x] }'],
])('%#: the %s that Compose would refuse is refused', (subject, text) => {
  expect(read({ 'compose.yaml': text }).notes('refused')).toContainEqual(
    expect.stringMatching(` ${subject}$`),
  );
});
