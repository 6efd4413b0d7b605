// Starts exports on real Redis, checks that they form their topology, and imports the files that Redis has rewritten.
// Compose itself checks each Compose file.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { askWithCli } from './asking.ts';
import { redisProgram, redisVersion } from './redis-server.ts';

const FIRST_PORT = Number(process.env.REDSCOPE_TEST_PORT ?? 7001);
const COMPOSE = process.env.DOCKER_COMPOSE ?? 'docker-compose';
const DUMP = resolve('src/redis/persistence/testing/fixtures/redis-7.2/dump.rdb');
const folder = mkdtempSync(join(tmpdir(), 'redscope-export-'));
const env = { ...process.env, PATH: [dirname(redisProgram()), process.env.PATH].join(delimiter) };

const redscope = (...args: string[]): string =>
  execFileSync('node', [resolve('dist/cli.js'), ...args], { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
const ask = (index: number, line: string): string => askWithCli(FIRST_PORT + index, line);

async function check(name: string, scenario: object, isFormed: () => void): Promise<void> {
  writeFileSync(join(folder, `${name}.json`), JSON.stringify(scenario));
  redscope('export', `${name}.json`, '--out', name, '--port', `${FIRST_PORT}`);
  execFileSync(COMPOSE, ['config', '--quiet'], { cwd: join(folder, name) });
  const shapeOf = (): string =>
    JSON.stringify(JSON.parse(redscope('import', name, '--json')).topology, (key, value) =>
      /^(data|latency-.*)$/.test(key) ? undefined : value,
    );
  const before = shapeOf();
  const servers = spawn('sh', [join(folder, name, 'start.sh')], { env, stdio: 'ignore' });
  try {
    for (let triesLeft = 40; ; triesLeft--) {
      await sleep(1000);
      try {
        isFormed();
        break;
      } catch (error) {
        if (triesLeft === 0) throw error;
      }
    }
  } finally {
    servers.kill();
    await once(servers, 'exit');
  }
  // Sentinel adds its default user, and the path of its folder on this machine, which no container would have.
  for (const path of readdirSync(join(folder, name), { recursive: true, encoding: 'utf8' })) {
    const file = join(folder, name, path);
    if (path.endsWith('sentinel.conf'))
      writeFileSync(file, readFileSync(file, 'utf8').replace(/^(dir|user default) .*/gm, ''));
  }
  assert.equal(shapeOf(), before);
  console.log(`${name}: formed on Redis ${redisVersion()}, and imports the same afterwards`);
}

try {
  redisVersion();
  const { epoch, topology: alone } = JSON.parse(redscope('import', DUMP, '--include-data', '--json'));
  const nodes = { m1: { data: alone.nodes.m1.data, masterName: 'shop' } };
  await check(
    'sentinel',
    { version: 1, epoch, topology: { mode: 'sentinel', config: { appendonly: 'yes' }, nodes } },
    () => {
      for (const index of [3, 4, 5])
        assert.match(ask(index, 'INFO sentinel'), /name=shop,status=ok.*slaves=2,sentinels=3/);
      for (const index of [1, 2]) assert.ok(Number(ask(index, 'DBSIZE')) > 5);
    },
  );
  await check('cluster', { version: 1, topology: { mode: 'cluster', replicas: [2, 1, 1] } }, () => {
    for (const index of [0, 1, 2, 3, 4, 5, 6])
      assert.match(ask(index, 'CLUSTER INFO'), /cluster_state:ok[^]*known_nodes:7/);
    for (const [index, count] of [2, 1, 1].entries())
      assert.equal(ask(index, 'INFO replication').split('state=online').length - 1, count);
  });
} finally {
  rmSync(folder, { recursive: true });
}
