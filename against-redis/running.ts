// Runs the collecting commands, as the command line prints them, against real deployments, and imports what they
// collect. With --record it also saves that for the unit tests.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import type { Scenario } from '../src/lab/scenario/schema.ts';
import { COLLECTING_TOOLS, type CollectingTool } from '../src/shared/collecting.ts';
import { DEFAULT_ENGINE, ENGINE_NAMES, type EngineName } from '../src/shared/engines.ts';
import { until } from './asking.ts';
import { freePort, type RealRedis, redisProgram, redisVersion, startRedis } from './redis-server.ts';

const RECORDINGS = 'src/lab/deployment/import/running/recorded';
const PASSWORD = 'orange-walrus';
/** Stands in for kubectl: every pod is this machine. */
const KUBECTL = `#!/bin/sh
[ "$1" = get ] && exec echo "# pod $3 ip=127.0.0.1 node=worker-1"
shift 3; REDIS_PASSWORD=${PASSWORD} exec "$@"
`;

const { values: flags } = parseArgs({ options: { record: { type: 'boolean' } } });
const folder = mkdtempSync(join(tmpdir(), 'redscope-running-'));
const env = { ...process.env, PATH: [folder, process.env.PATH].join(delimiter) };
const run = (program: string, args: string[], more: object = {}): string =>
  execFileSync(program, args, { cwd: folder, env: { ...env, ...more }, encoding: 'utf8', stdio: 'pipe' });
const redscope = (...args: string[]): string => run('node', [resolve('dist/cli.js'), ...args]);
const ask = ({ port }: RealRedis, ...args: string[]): string =>
  run('redis-cli', ['-h', '127.0.0.1', '-p', `${port}`, ...args], { REDISCLI_AUTH: PASSWORD });

/** Only the list of nodes on the first line is changed, as a user would change it. */
function collect(nodes: readonly RealRedis[], tool: CollectingTool = 'redis-cli'): Scenario {
  const list = nodes
    .map(({ port }) => `${tool === 'kubectl' ? `redis-${port}` : '127.0.0.1'}:${port}`)
    .join(' ');
  const commands = redscope('import', '--commands', tool).replace(/ in [^;]+;/, ` in ${list};`);
  run('sh', ['-c', commands], tool === 'kubectl' ? {} : { REDISCLI_AUTH: PASSWORD });
  const printed = redscope('import', 'running.txt', '--restart', 'nothing', '--json');
  assert(!printed.includes(PASSWORD));
  return JSON.parse(printed);
}

function record(name: string, text = readFileSync(join(folder, 'running.txt'), 'utf8')): void {
  if (!flags.record) return;
  const portable = text.replace(/^(executable|os):.*\r?\n/gm, '').replaceAll(tmpdir(), '/srv');
  mkdirSync(RECORDINGS, { recursive: true });
  writeFileSync(join(RECORDINGS, `${name}.txt`), portable);
}

async function startSentinel(engine: EngineName, master: RealRedis): Promise<RealRedis> {
  const dir = mkdtempSync(join(folder, 'sentinel-'));
  const lines = [
    `monitor shop 127.0.0.1 ${master.port} 2`,
    `auth-pass shop ${PASSWORD}`,
    'down-after-milliseconds shop 3000',
  ];
  writeFileSync(join(dir, 'sentinel.conf'), lines.map((line) => `sentinel ${line}\n`).join(''));
  return startRedis({ engine, dir, configFile: join(dir, 'sentinel.conf'), args: ['--sentinel'] });
}

function startServer(engine: EngineName, args: string[], port?: number): Promise<RealRedis> {
  const dir = mkdtempSync(join(folder, 'server-'));
  writeFileSync(join(dir, 'redis.conf'), `requirepass ${PASSWORD}\nmasterauth ${PASSWORD}\nappendonly yes\n`);
  const configFile = join(dir, 'redis.conf');
  return startRedis({ engine, dir, port, configFile, args: ['--repl-diskless-sync-delay', '0', ...args] });
}

async function checkSentinel(engine: EngineName): Promise<void> {
  const master = await startServer(engine, ['--min-replicas-to-write', '1']);
  const following = ['--replicaof', '127.0.0.1', `${master.port}`];
  const replicas = [
    await startServer(engine, following),
    await startServer(engine, [...following, '--replica-priority', '10']),
  ];
  await until('the replicas', () => ask(master, 'INFO').split('state=online').length === 3);
  const sentinels = [
    await startSentinel(engine, master),
    await startSentinel(engine, master),
    await startSentinel(engine, master),
  ];
  const nodes = [master, ...replicas, ...sentinels];
  const hasMet = (sentinel: RealRedis): boolean =>
    ask(sentinel, 'INFO').includes('slaves=2,sentinels=3') &&
    !ask(sentinel, 'SENTINEL', 'SENTINELS', 'shop').includes('disconnected');
  await until('the sentinels', () => sentinels.every(hasMet));
  for (const tool of COLLECTING_TOOLS.toReversed()) {
    const { topology, imported } = collect(nodes, tool);
    assert.deepEqual(imported?.unknowns ?? [], []);
    const {
      mode,
      masters,
      replicas: replicaCount,
      sentinels: sentinelCount,
      engine: found = DEFAULT_ENGINE,
    } = topology;
    assert.deepEqual([mode, masters, replicaCount, sentinelCount, found], ['sentinel', 1, 2, 3, engine]);
  }
  record(`sentinel-${engine}`);
  if (engine === DEFAULT_ENGINE)
    for (const form of [['--no-raw'], ['--no-raw', '-3'], ['--raw', '-3'], ['--json'], ['--csv']]) {
      const answers = [
        ask(master, 'INFO'),
        ask(master, ...form, 'CONFIG', 'GET', '*'),
        run('redis-cli', ['-h', '127.0.0.1', '-p', `${sentinels[0].port}`, ...form, 'SENTINEL', 'MASTERS']),
      ];
      record(`form${form.join('').replace('--', '-')}`, answers.join(''));
    }

  ask(replicas[0], 'CONFIG', 'SET', 'masterauth', 'mistyped');
  ask(replicas[0], 'CLIENT', 'KILL', 'TYPE', 'master');
  const { imported } = collect([master, replicas[0], sentinels[0]]);
  assert(imported?.unknowns?.some(({ subject }) => subject === 'master_link_status:down'));
  if (engine === DEFAULT_ENGINE) record('link-down');
  await Promise.all(nodes.map((node) => node.stop()));
}

async function checkCluster(engine: EngineName): Promise<void> {
  const nodes: RealRedis[] = [];
  while (nodes.length < 6)
    nodes.push(
      await startServer(engine, [
        '--cluster-enabled',
        'yes',
        '--cluster-node-timeout',
        '2000',
        '--cluster-port',
        `${await freePort()}`,
      ]),
    );
  const addresses = nodes.map(({ port }) => `127.0.0.1:${port}`);
  run('redis-cli', ['--cluster', 'create', ...addresses, '--cluster-replicas', '1', '--cluster-yes'], {
    REDISCLI_AUTH: PASSWORD,
  });
  const isFormed = (node: RealRedis): boolean =>
    /master_link_status:up|state=online/.test(ask(node, 'INFO')) &&
    ask(node, 'CLUSTER', 'NODES').split('slave ').length === 4;
  await until('the cluster', () => nodes.every(isFormed));
  for (const asked of [nodes, [nodes[0], nodes[5]]]) {
    const { topology, imported } = collect(asked);
    assert.deepEqual(
      [topology.mode, topology.masters, topology.replicas, imported?.unknowns ?? []],
      ['cluster', 3, 1, []],
    );
    assert.equal(topology.config?.['cluster-node-timeout'], 2000);
  }
  if (engine === DEFAULT_ENGINE) record('cluster');
  await Promise.all(nodes.map((node) => node.stop()));
}

try {
  writeFileSync(join(folder, 'kubectl'), KUBECTL, { mode: 0o755 });
  for (const engine of ENGINE_NAMES) {
    rmSync(join(folder, 'redis-cli'), { force: true });
    symlinkSync(
      run('sh', ['-c', 'command -v "$0"', redisProgram('redis-cli', engine)]).trim(),
      join(folder, 'redis-cli'),
    );
    await checkSentinel(engine);
    await checkCluster(engine);
    console.log(
      `${engine} ${redisVersion(engine)}: Sentinel and Cluster import as they run, and a link that is down is unknown`,
    );
  }
} finally {
  rmSync(folder, { recursive: true, force: true });
}
