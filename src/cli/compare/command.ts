import { constants } from 'node:os';
import type { Command } from 'commander';
import { ENGINE_TITLES, type EngineName } from '../../shared/engines.ts';
import { nsToMs } from '../../sim/time.ts';
import { engineOf, nodeCountOf, rosterOf } from '../../lab/scenario/roster.ts';
import { DEFAULT_SEED, DEFAULT_UNTIL_MS, type Scenario } from '../../lab/scenario/schema.ts';
import { warmUpNs } from '../../lab/world/start.ts';
import { refuse } from '../../lab/scenario/problems.ts';
import { engineOption, portNumber, scenarioFrom, wholeNumber } from '../inputs.ts';
import { type Account, labAccountOf } from './account.ts';
import { commonGroundOf } from './common-ground.ts';
import { compareAccounts } from './differences.ts';
import { firstFreePort } from './free-ports.ts';
import { RealRun } from './real-run.ts';
import { findServers, REAL_SERVERS } from './real-servers.ts';
import { Sandbox } from './sandbox.ts';
import { sideBySide } from './side-by-side.ts';

interface CompareOptions {
  engine?: EngineName;
  port?: number;
  seeds: number;
  json?: boolean;
}

const MOST_PROCESSES = 100;
const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;

export function addCompare(program: Command): void {
  program
    .command('compare')
    .description(
      'run a scenario on real servers too (REDIS_SERVER, REDIS_8_SERVER, VALKEY_SERVER or PATH), and show the differences',
    )
    .argument('<scenario>')
    .addOption(engineOption())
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
  const whole = await scenarioFrom(path, { engine: options.engine });
  const nodeCount = nodeCountOf(whole.topology);
  if (nodeCount > MOST_PROCESSES)
    refuse(`compare starts at most ${MOST_PROCESSES} servers; this needs ${nodeCount}`);
  const { scenario, leftOut } = commonGroundOf(whole);
  const servers = findServers(enginesOf(scenario));
  const port = await firstFreePort(nodeCount, options.port);

  const say = options.json ? console.error : console.log;
  const seconds = Math.ceil((nsToMs(warmUpNs(scenario)) + (scenario.until ?? DEFAULT_UNTIL_MS)) / 1000);
  for (const each of leftOut) say(`Left out of both runs: ${each}`);
  const titles = Array.from(servers, ([engine, { version }]) => {
    const [product] = ENGINE_TITLES[engine].split(' ');
    const { release } = REAL_SERVERS[engine];
    if (version !== release)
      say(`The lab follows ${product} ${release}, so some differences may be those of ${version}.`);
    return `${product} ${version}`;
  });
  say(`Running it on ${titles.join(' and ')} from port ${port}, which takes ${seconds} s.\n`);

  const real = await inSandbox((sandbox) => new RealRun(scenario, sandbox, servers, port).perform());
  const comparison = compareAccounts(scenario, real, await labAccountsOf(scenario, options.seeds));
  const version = Array.from(servers.values(), (server) => server.version).join(', ');
  console.log(options.json ? JSON.stringify({ version, leftOut, ...comparison }) : sideBySide(comparison));
}

/** Those that nodes start with, and those that they are restarted as. */
function enginesOf({ topology, steps = [] }: Scenario): EngineName[] {
  return [
    ...rosterOf(topology).map((node) => engineOf(topology, node)),
    ...steps.flatMap((step) => ('restart' in step && step.engine) || []),
  ];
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
