import { spawnSync } from 'node:child_process';
import { createServer } from 'node:net';
import { constants } from 'node:os';
import { resolve } from 'node:path';
import type { Command } from 'commander';
import { LOOPBACK } from '../../sim/addresses.ts';
import { nsToMs } from '../../sim/time.ts';
import { REDIS_7_2 } from '../../redis/profiles/redis-7.2.ts';
import { nodeCountOf } from '../../lab/scenario/roster.ts';
import { DEFAULT_SEED, DEFAULT_UNTIL_MS, type Scenario } from '../../lab/scenario/schema.ts';
import { busPortOf } from '../../lab/world/config-files.ts';
import { warmUpNs } from '../../lab/world/start.ts';
import { refuse } from '../../lab/scenario/problems.ts';
import { portNumber, scenarioFrom, wholeNumber } from '../inputs.ts';
import { type Account, labAccountOf } from './account.ts';
import { commonGroundOf } from './common-ground.ts';
import { compareAccounts } from './differences.ts';
import { RealRun } from './real-run.ts';
import { Sandbox } from './sandbox.ts';
import { sideBySide } from './side-by-side.ts';

interface CompareOptions {
  port?: number;
  seeds: number;
  json?: boolean;
}

const MOST_PROCESSES = 100;
/** With their bus ports, these lie below the range that the kernel hands out. */
const PORT_RANGE = [21_000, 22_700];
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export function addCompare(program: Command): void {
  program
    .command('compare')
    .description(
      'run a scenario on real redis-server processes too (REDIS_SERVER or PATH), and show the differences',
    )
    .argument('<scenario>')
    .option('--port <n>', "the first real node's port; free ones by default", portNumber)
    .option(
      '--seeds <count>',
      'how many runs of the lab to hold the real run against',
      wholeNumber(1, 1000),
      50,
    )
    .option('--json', 'print the comparison as JSON')
    .action(compare);
}

async function compare(path: string, options: CompareOptions): Promise<void> {
  const whole = await scenarioFrom(path);
  const nodeCount = nodeCountOf(whole.topology);
  if (nodeCount > MOST_PROCESSES)
    refuse(`compare starts at most ${MOST_PROCESSES} servers; this needs ${nodeCount}`);
  const { scenario, leftOut } = commonGroundOf(whole);
  const { program, version } = findRedis();
  const port = await firstFreePort(nodeCount, options.port);

  const say = options.json ? console.error : console.log;
  const seconds = Math.ceil((nsToMs(warmUpNs(scenario)) + (scenario.until ?? DEFAULT_UNTIL_MS)) / 1000);
  for (const each of leftOut) say(`Left out of both runs: ${each}`);
  if (version !== REDIS_7_2.version)
    say(`The lab follows Redis ${REDIS_7_2.version}, so some differences may be those of ${version}.`);
  say(`Running it on Redis ${version} from port ${port}, which takes ${seconds} s.\n`);

  const real = await inSandbox((sandbox) => new RealRun(scenario, sandbox, program, port).perform());
  const comparison = compareAccounts(scenario, real, await labAccountsOf(scenario, options.seeds));
  console.log(options.json ? JSON.stringify({ version, leftOut, ...comparison }) : sideBySide(comparison));
}

function findRedis(): { program: string; version: string } {
  const named = process.env.REDIS_SERVER || 'redis-server';
  // Each server runs in a folder of its own.
  const program = named.includes('/') ? resolve(named) : named;
  const version = /v=(\S+)/.exec(spawnSync(program, ['--version'], { encoding: 'utf8' }).stdout ?? '')?.[1];
  return version
    ? { program, version }
    : refuse(`cannot run ${named}; put redis-server on PATH or in REDIS_SERVER`);
}

async function firstFreePort(count: number, wanted: number | undefined): Promise<number> {
  const [low, high] = PORT_RANGE;
  for (let attempt = 0; attempt < (wanted ? 1 : 10); attempt++) {
    const first = wanted ?? low + Math.floor(Math.random() * (high - low - count));
    const ports = Array.from({ length: count }, (_, index) => [
      first + index,
      busPortOf(first + index),
    ]).flat();
    if (first + count <= 65536 && (await Promise.all(ports.map(isFree))).every(Boolean)) return first;
  }
  return refuse(`found no ${count} free ports in a row from ${wanted ?? low}; choose others with --port`);
}

function isFree(port: number): Promise<boolean> {
  return new Promise((settle) => {
    const probe = createServer().on('error', () => settle(false));
    probe.listen(port, LOOPBACK, () => probe.close(() => settle(true)));
  });
}

/** After Ctrl-C too, the prompt comes back only once everything is gone. */
async function inSandbox<T>(work: (sandbox: Sandbox) => Promise<T>): Promise<T> {
  const sandbox = new Sandbox();
  const leave = (signal: NodeJS.Signals): void =>
    void sandbox.close().then(() => process.exit(128 + constants.signals[signal]));
  for (const signal of SIGNALS) process.on(signal, leave);
  try {
    return await work(sandbox);
  } finally {
    await sandbox.close();
    for (const signal of SIGNALS) process.off(signal, leave);
  }
}

async function labAccountsOf(scenario: Scenario, count: number): Promise<Account[]> {
  const accounts: Account[] = [];
  for (let index = 0; index < count; index++) {
    accounts.push(await labAccountOf({ ...scenario, seed: (scenario.seed ?? DEFAULT_SEED) + index }));
  }
  return accounts;
}
