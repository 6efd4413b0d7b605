import { randomInt } from 'node:crypto';
import type { Command } from 'commander';
import type { EngineName } from '../../shared/engines.ts';
import { msToNs, nsToMs } from '../../sim/time.ts';
import { Checkers } from '../../lab/checkers/checkers.ts';
import { reportOn } from '../../lab/report.ts';
import { Run } from '../../lab/run.ts';
import { InputError, refuse } from '../../lab/scenario/problems.ts';
import { readScenario } from '../../lab/scenario/read.ts';
import { DEFAULT_UNTIL_MS, type Scenario } from '../../lab/scenario/schema.ts';
import { unwired } from '../../lab/scenario/unwired.ts';
import { checkText } from '../../lab/scenario/yaml-text.ts';
import { engineOption, scenarioFrom, wholeNumber } from '../inputs.ts';
import { advanceWithProgress } from '../progress.ts';
import { linesOf } from './input.ts';
import { Pacer } from './pacer.ts';
import { Ports, portSpanOf, PortTaken } from './ports.ts';
import { Printer } from './printer.ts';
import { refuseUnservable, refuseUnservableAction } from './unservable.ts';

interface ServeOptions {
  port: number;
  engine?: EngineName;
  client?: string[];
  json?: boolean;
  check?: boolean;
}

interface Serving {
  run: Run;
  pacer: Pacer;
  ports: Ports;
  checkers: Checkers | undefined;
}

const ONE_SERVER: Scenario = { version: 1, topology: { mode: 'standalone' } };
const LAST_PORT = 65_535;
/** `--port 0` looks here, below the ports that kernels give to outgoing connections. */
const FREE_PORTS = { from: 10_000, to: 32_768, tries: 20 };

export function addServe(program: Command): void {
  program
    .command('serve')
    .description('run in real time with each node on a loopback port; takes actions on standard input')
    .argument('[scenario]')
    .option('--port <n>', "the first node's port, or 0 for any free ones", wholeNumber(0, LAST_PORT), 6379)
    .addOption(engineOption())
    .option(
      '--client <name>',
      'give a real client ports of its own, so that actions can cut it off; may be repeated',
      (name: string, earlier?: string[]) => [...(earlier ?? []), name],
    )
    .option('--json', 'print lines of JSON, and acknowledge or refuse each action')
    .option('--check', 'end at `until`, print the summary and judge `expect`')
    .action(serve);
}

async function serve(path: string | undefined, options: ServeOptions): Promise<void> {
  const { client, engine, json = false } = options;
  const reading = { engine, realClients: client };
  const given = await (path === undefined ? readScenario(ONE_SERVER, reading) : scenarioFrom(path, reading));
  const scenario = { ...given, topology: unwired(given.topology) };
  if (scenario.topology !== given.topology)
    console.error(
      'Served nodes all have the address 127.0.0.1, so the addresses in this scenario, right or wrong, are left out.',
    );
  refuseUnservable(scenario);
  const serving = await startOnPorts(scenario, options);
  const { run, pacer, ports, checkers } = serving;
  const printer = new Printer(json);
  printer.print({ type: 'ready', ...ports.table });
  printer.follow(run);
  ports.tableChanged.on(() => printer.print({ type: 'ports', ...ports.table }));
  if (checkers)
    void new Promise<void>((resolve) => pacer.ended.on(resolve)).then(() => finish(checkers, printer));
  // With every node dead and standard input at its end, nothing else would keep Node running.
  setInterval(() => {}, 2 ** 30);
  let line = 0;
  for await (const text of linesOf(process.stdin)) await act(serving, printer, text.trim(), ++line);
}

async function startOnPorts(scenario: Scenario, options: ServeOptions): Promise<Serving> {
  const span = portSpanOf(scenario, options.client?.length ?? 0);
  const isAny = options.port === 0;
  if (isAny ? FREE_PORTS.from + span >= FREE_PORTS.to : options.port + span - 1 > LAST_PORT)
    refuse(`--port ${options.port} leaves too few ports for the nodes`);
  for (let tries = 1; ; tries++) {
    const port = isAny ? randomInt(FREE_PORTS.from, FREE_PORTS.to - span) : options.port;
    try {
      return await start(scenario, { ...options, port });
    } catch (error) {
      if (!(isAny && error instanceof PortTaken && tries < FREE_PORTS.tries)) throw error;
    }
  }
}

async function start(scenario: Scenario, { port, client, check }: ServeOptions): Promise<Serving> {
  const epochMs = Date.now();
  const run = new Run(scenario, { firstLoopbackPort: port, epochMs, realClients: client });
  const checkers = check ? new Checkers(run, false) : undefined;
  await advanceWithProgress(run, 0);
  const pacer = new Pacer(run, check ? msToNs(scenario.until ?? DEFAULT_UNTIL_MS) : Infinity);
  const ports = new Ports(run, pacer);
  await ports.open();
  pacer.start(scenario.epoch === undefined ? performance.timeOrigin + performance.now() - epochMs : 0);
  return { run, pacer, ports, checkers };
}

/** One action per line, with or without its braces: `kill: m1`, `hotKey: k, rate: 100`. */
async function act(
  { run, pacer, ports }: Serving,
  printer: Printer,
  text: string,
  line: number,
): Promise<void> {
  if (/^(#|$)/.test(text)) return;
  try {
    const action = checkText(text.startsWith('{') ? text : `{ ${text}\n}`, (value) => value);
    refuseUnservableAction(action);
    pacer.catchUp();
    await run.do(action);
    const at = nsToMs(run.nowNs);
    await ports.settled;
    printer.print({ type: 'done', line, at });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    printer.print({ type: 'refused', line, error: error.message });
  }
}

function finish(checkers: Checkers, printer: Printer): void {
  const { logs: _, replies: __, programs: ___, ...report } = reportOn(checkers);
  printer.print({ type: 'report', at: nsToMs(checkers.nowNs), ...report });
  process.stdout.write('', () => process.exit(report.passed ? 0 : 1));
}
