import { expect, test } from 'vitest';
import { toArray } from '../../../sim/bytes.ts';
import { Site } from '../../../redis/persistence/testing/site.ts';
import { createLab } from '../../lab.ts';
import { readScenario } from '../../scenario/read.ts';
import { exportDeployment } from '../export.ts';
import { imported, notesOf, topologyOf } from './testing.ts';

const composeOf = (image, options = '') => ({
  'compose.yaml': `services:\n  cache:\n    image: ${image}\n    command: --appendonly no ${options}\n`,
});

test.each([
  ['redis:6.2', undefined],
  ['redis:7.2-alpine', undefined],
  ['redis:7', 'redis-8.8'],
  ['redis', 'redis-8.8'],
  ['docker.io/library/redis:8.2.1', 'redis-8.8'],
  ['valkey/valkey:7.2', undefined],
  ['valkey/valkey:8-alpine', 'valkey-9.1'],
  ['valkey/valkey:latest', 'valkey-9.1'],
])('the image %s runs as %s', (image, engine) => {
  expect(topologyOf(composeOf(image)).engine).toBe(engine);
});

test.each([
  ['redis.conf', 'appendonly yes', undefined],
  ['redis.conf', 'array-slice-size 4096', 'redis-8.8'],
  ['redis.conf', 'maxmemory-policy allkeys-lrm', 'redis-8.8'],
  ['redis.conf', 'dual-channel-replication-enabled yes', 'valkey-9.1'],
  ['valkey.conf', 'appendonly yes', 'valkey-9.1'],
])('a lone %s with "%s" runs as %s', (name, line, engine) => {
  expect(topologyOf({ [name]: `port 6379\n${line}\n` }).engine).toBe(engine);
});

test("a sentinel.conf with Valkey's words runs as Valkey", () => {
  const conf = 'sentinel monitor m 127.0.0.1 6379 2\nSENTINEL primary-reboot-down-after-period m 0';
  expect(topologyOf({ 'sentinel.conf': conf }).engine).toBe('valkey-9.1');
});

test("a setting is kept when it differs from its own engine's default", () => {
  const options = '--lazyfree-lazy-expire no --commandlog-slow-execution-max-len 5 --primaryauth hunter2';
  expect(topologyOf(composeOf('valkey/valkey:9', options)).config).toEqual({
    'lazyfree-lazy-expire': 'no',
    'slowlog-max-len': 5,
    masterauth: 'password-1',
  });
  expect(JSON.stringify(imported(composeOf('redis:7.2', options)))).not.toContain('hunter2');
});

test('a directive of another version is refused as the server would, and one of a module is left out', () => {
  expect(notesOf(composeOf('redis:7.2', '--import-mode yes'), 'refused')).toEqual([
    expect.stringMatching(/Bad directive.*Redis 7.2 does not have import-mode, but Valkey 9.1 does/),
  ]);
  expect(notesOf(composeOf('redis:8', '--search-workers 4'), 'notModelled')).toContainEqual(
    expect.stringContaining('belongs to the Search module'),
  );
});

test.each(['redis-8.8', 'valkey-9.1'])(
  'a dump of %s brings its engine, and its expiring fields',
  async (engine) => {
    const site = new Site('', {}, engine);
    for (const line of ['HSETEX h EX 1000 FIELDS 1 a 1', 'SAVE']) site.run(line);
    const { scenario } = imported({ 'dump.rdb': toArray(site.files['dump.rdb']) }, {}, { includeData: true });
    expect(scenario.topology.engine).toBe(engine);
    const lab = await createLab(scenario);
    expect((await lab.command('m1', ['HTTL', 'h', 'FIELDS', 1, 'a']))[0]).toBeGreaterThan(900);
  },
);

test('a mixture comes back from its export as it was', async () => {
  const nodes = { r1: { engine: 'valkey-9.1' }, r2: { engine: 'redis-7.2' } };
  const scenario = await readScenario({
    version: 1,
    topology: { mode: 'replication', engine: 'redis-8.8', nodes },
  });
  const files = Object.fromEntries(
    exportDeployment(scenario).files.map(({ path, content }) => [path, content]),
  );
  expect(topologyOf(files)).toMatchObject({ engine: 'redis-8.8', nodes });
});
