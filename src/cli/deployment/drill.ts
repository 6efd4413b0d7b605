import type { Command } from 'commander';
import { countOf, plural } from '../../shared/counts.ts';
import { amount } from '../../lab/conditions/judge.ts';
import { DEFAULT_SEED_COUNT, drill, type Row, type Spread } from '../../lab/deployment/drill/drill.ts';
import { toYaml } from '../../lab/scenario/write.ts';
import { refuse } from '../../lab/scenario/problems.ts';
import { scenarioFrom, seedRange, wholeNumber } from '../inputs.ts';
import { aligned } from '../table.ts';

interface DrillOptions {
  seeds?: [first: number, last: number];
  json?: boolean;
  row?: number;
  check?: boolean;
}

const HEADINGS = ['', 'lose', 'recovers', 'outage', 'writes lost', 'can fail over again', 'cause'];

export function addDrill(program: Command): void {
  program
    .command('drill')
    .description("lose each node, each host and each host's network in turn, and report the outcome")
    .argument('<scenario>')
    .option('--seeds <first..last>', `default: 1..${DEFAULT_SEED_COUNT}`, seedRange)
    .option('--json', 'print one line of JSON per row')
    .option('--row <n>', "print the scenario that replays that row's worst run", wholeNumber(1, 10_000))
    .option('--check', 'exit with status 1 if any loss breaks it')
    .action(run);
}

async function run(
  path: string,
  { seeds = [1, DEFAULT_SEED_COUNT], json, row, check }: DrillOptions,
): Promise<void> {
  let rows: Row[] = [];
  for await (const progress of drill(await scenarioFrom(path), seeds)) {
    ({ rows } = progress);
    if (process.stderr.isTTY)
      process.stderr.write(progress.share < 1 ? `\r${Math.floor(progress.share * 100)}%` : '\r    \r');
  }
  const broken = rows.filter(({ verdict }) => verdict !== 'recovers');
  if (check && broken.length > 0) process.exitCode = 1;
  if (row)
    return void process.stdout.write(
      toYaml((rows[row - 1] ?? refuse(`the table has ${countOf(rows.length, 'row')}`)).scenario),
    );
  if (json) return console.log(rows.map(asJson).join('\n'));
  const summary =
    broken.length === 0
      ? `It recovers from ${plural(rows.length, 'its one loss', `all ${rows.length} losses`)}.`
      : `${broken.length} of ${countOf(rows.length, 'loss', 'losses')} ${plural(broken.length, 'breaks', 'break')} it: ${broken.map(({ loss }) => `${loss.kind} ${loss.name}`).join(', ')}.`;
  const exposed = rows.filter(({ afterwards }) => afterwards?.canFailOver === false).length;
  const caution = exposed > 0 ? ` After ${exposed} of them it recovers, but cannot fail over again.` : '';
  console.log(
    [
      ...aligned([HEADINGS, ...rows.map(cellsOf)]),
      '',
      `Figures are the median, and the worst where it differs. ${summary}${caution}`,
    ].join('\n'),
  );
}

function asJson({ cause, afterwards, scenario, ...row }: Row): string {
  return JSON.stringify({
    ...row,
    cause: cause.en,
    afterwards: afterwards && { ...afterwards, cause: afterwards.cause?.en },
    seed: scenario.seed,
  });
}

function cellsOf(
  { loss, verdict, recovered, runs, outageMs, lostWrites, afterwards, cause }: Row,
  index: number,
): string[] {
  const spread = ({ median, worst }: Spread, format: (value: number) => string): string =>
    format(median) === format(worst) ? format(median) : `${format(median)} (${format(worst)})`;
  return [
    `${index + 1}`,
    `${loss.kind} ${loss.name}${loss.nodes.join() === loss.name ? '' : ` (${loss.nodes.join(' ')})`}`,
    `${{ recovers: 'yes', losesData: 'LOSES DATA', staysDown: 'NO' }[verdict]} ${recovered}/${runs}`,
    recovered === 0
      ? 'does not end'
      : spread(outageMs, (ms) => (ms === 0 ? 'none' : amount(Math.ceil(ms / 100) * 100, 'ms'))),
    spread(lostWrites, String),
    afterwards ? (afterwards.canFailOver ? 'yes' : 'no') : '-',
    cause.en + (afterwards?.cause ? ` Next time: ${afterwards.cause.en}` : ''),
  ];
}
