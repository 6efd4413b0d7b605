import { once } from 'node:events';
import { type Command, Option } from 'commander';
import { inOrder } from '../shared/lanes.ts';
import { type Report, runToEnd } from '../lab/report.ts';
import { DEFAULT_SEED, DEFAULT_UNTIL_MS } from '../lab/scenario/schema.ts';
import { scenarioFrom, seedNumber, seedRange } from './inputs.ts';
import { advanceWithProgress } from './progress.ts';
import { story, verdict } from './report-text.ts';
import { withThreads } from './threads/thread.ts';

interface RunOptions {
  seed?: number;
  seeds?: [first: number, last: number];
  json?: boolean;
}

export function addRun(program: Command): void {
  program
    .command('run')
    .description('run a scenario to its end at full speed')
    .argument('<scenario>')
    .addOption(
      new Option('--seed <n>', "in place of the scenario's").argParser(seedNumber).conflicts('seeds'),
    )
    .option('--seeds <first..last>', 'run once for each', seedRange)
    .option('--json', 'print one line of JSON per seed')
    .action(run);
}

async function run(path: string, { seed, seeds, json }: RunOptions): Promise<void> {
  const scenario = await scenarioFrom(path);
  const only = seed ?? scenario.seed ?? DEFAULT_SEED;
  const [first, last] = seeds ?? [only, only];
  const print = async (report: Report): Promise<void> => {
    const lines = json
      ? [JSON.stringify(report)]
      : [...(seeds ? [] : story(report)), ...verdict(report, scenario.until ?? DEFAULT_UNTIL_MS)];
    if (!report.passed) process.exitCode = 1;
    if (!process.stdout.write(`${lines.join('\n')}\n`)) await once(process.stdout, 'drain');
  };
  if (first === last) return print(await runToEnd({ ...scenario, seed: first }, advanceWithProgress));
  const count = last - first + 1;
  await withThreads(count, (threads) =>
    inOrder(
      threads,
      count,
      (thread, index) => thread.do('runToEnd', { ...scenario, seed: first + index }),
      print,
    ),
  );
}
