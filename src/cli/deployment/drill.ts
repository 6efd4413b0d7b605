import { writeFile } from 'node:fs/promises';
import { type Command, InvalidArgumentError } from 'commander';
import { countOf } from '../../shared/counts.ts';
import { DEFAULT_SEEDS, drill } from '../../lab/deployment/drill/drill.ts';
import { type DrillReport, LOSS_KINDS, type LossKind, type Row } from '../../lab/deployment/drill/report.ts';
import type { Trial } from '../../lab/deployment/drill/trial.ts';
import { period } from '../../lab/scenario/fields.ts';
import { refuse } from '../../lab/scenario/problems.ts';
import { toYaml } from '../../lab/scenario/write.ts';
import { scenarioFrom, seedRange, someOf, wholeNumber } from '../inputs.ts';
import { percentOf, showProgress } from '../progress.ts';
import { withThreads } from '../threads/thread.ts';
import { reportLines } from './drill-text.ts';

interface CommandOptions {
  seeds?: [first: number, last: number];
  lose?: readonly LossKind[];
  maxOutage?: number;
  maxLost?: number;
  fix: boolean;
  fixed?: string;
  json?: boolean;
  report?: boolean;
  row?: number;
  check?: boolean;
}

const STATUSES = { pass: 0, fail: 1, unknown: 3 };

export function addDrill(program: Command): void {
  program
    .command('drill')
    .description('lose each node, host, zone and network in turn, and test a fix for whatever breaks')
    .argument('<scenario>')
    .option('--check', 'exit with status 1 if it fails, and 3 if something that matters is unknown')
    .option(
      '--lose <kinds>',
      `what to lose, out of ${LOSS_KINDS.join(',')} (default: all)`,
      someOf(LOSS_KINDS),
    )
    .option('--max-outage <duration>', 'fail if writes stop for longer, such as 15s', outageLimit)
    .option(
      '--max-lost <n>',
      'fail if a loss costs more acknowledged writes',
      wholeNumber(0, Number.MAX_SAFE_INTEGER),
    )
    .option('--seeds <first..last>', `default: ${DEFAULT_SEEDS.join('..')}`, seedRange)
    .option('--fixed <file>', 'save the scenario with the tested fix as this new file')
    .option('--no-fix', 'do not look for a fix')
    .option('--json', 'print one line of JSON per row')
    .option('--report', 'print the whole report, with unknowns and fix, as one line of JSON')
    .option('--row <n>', "print the scenario that replays that row's worst run", wholeNumber(1, 10_000))
    .action(run);
}

/** A bare number is refused, as 15 would be milliseconds in a scenario and seconds to most people. */
function outageLimit(text: string): number {
  const { data } = period.safeParse(text);
  if (data !== undefined && /[a-z]\s*$/i.test(text)) return data;
  throw new InvalidArgumentError('Expected a duration with its unit, such as 500ms, 15s or 2m.');
}

async function run(path: string, given: CommandOptions): Promise<void> {
  const scenario = await scenarioFrom(path);
  const isFixShown = given.fixed !== undefined || given.report || !(given.json || given.row);
  const options = {
    seeds: given.seeds,
    lose: given.lose,
    maxOutageMs: given.maxOutage,
    maxLostWrites: given.maxLost,
    seeksFix: given.fix && isFixShown,
  };
  const report = await withThreads(Infinity, (threads) => {
    const lanes = threads.map((thread) => (trial: Trial) => thread.do('playLoss', trial));
    return drill(scenario, options, lanes, process.stderr.isTTY ? showStage : undefined);
  });
  if (given.check) process.exitCode = STATUSES[report.verdict];
  if (given.row) {
    const row = report.rows[given.row - 1] ?? refuse(`the table has ${countOf(report.rows.length, 'row')}`);
    process.stdout.write(toYaml(row.scenario));
  } else if (given.report) {
    console.log(
      inEnglish({ ...report, stage: undefined, share: undefined, rows: report.rows.map(plainRow) }),
    );
  } else if (given.json) {
    console.log(report.rows.map((row) => inEnglish(plainRow(row))).join('\n'));
    for (const { text } of report.unknowns) console.error(`unknown: ${text.en}`);
  } else {
    console.log(reportLines(report, scenario, given.fixed === undefined).join('\n'));
  }
  if (given.fixed !== undefined) await saveFix(report, given.fixed);
}

function showStage({ stage, share }: DrillReport): void {
  const doing = { losses: 'Trying each loss', fixing: 'Testing fixes', done: '' }[stage];
  showProgress(doing && `${doing}: ${percentOf(share)}`);
}

function plainRow({ scenario, ...row }: Row): object {
  return { ...row, seed: scenario.seed };
}

/** A `why` is part of an imported scenario, which needs both languages to be valid. */
function inEnglish(value: object): string {
  return JSON.stringify(value, (key, each: { en?: unknown } | null) =>
    key !== 'why' && typeof each?.en === 'string' && 'zh' in each ? each.en : each,
  );
}

async function saveFix({ fix }: DrillReport, path: string): Promise<void> {
  if (!fix || fix.result === 'none') return console.error(`There is no fix, so ${path} was not written.`);
  await writeFile(path, toYaml(fix.scenario), { flag: 'wx' }).catch(
    ({ code, message }: NodeJS.ErrnoException) =>
      refuse(code === 'EEXIST' ? `${path}: this file exists, so the fixed scenario was not saved` : message),
  );
  console.error(`The fixed scenario is saved as ${path}.`);
}
