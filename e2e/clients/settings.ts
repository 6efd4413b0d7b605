// npm run docs -- clients [--seeds FIRST..LAST] [--only TEXT]. Prints the tables of docs/developer/client-settings.md.
import { Command } from 'commander';
import { median } from 'd3';
import { seedRange } from '../../src/cli/inputs.ts';
import type { Summary } from '../../src/lab/report.ts';
import { type Fault, FAULTS, SETTINGS, throughFault } from './failovers.ts';

const {
  seeds: [first, last],
  only,
} = new Command('npm run docs -- clients')
  .option('--seeds <first..last>', 'the seeds to play for each cell', seedRange, [1, 3])
  .option('--only <text>', 'just the rows that have this text, such as "ioredis cluster"', '')
  .parse()
  .opts<{ seeds: [number, number]; only: string }>();

function cellOf(summaries: Summary[]): string {
  const middle = (read: (summary: Summary) => number | null): number =>
    median(summaries, (summary) => read(summary) ?? undefined) ?? NaN;
  const hungCount = summaries.filter(({ outages }) => outages.some(({ isOver }) => !isOver)).length;
  const [lostCount, doubledCount] = [middle((each) => each.lostWrites), middle((each) => each.appliedTwice)];
  const outage = `${(middle((each) => each.outageMs) / 1000).toFixed(1)} s`;
  return [
    hungCount === 0 ? outage : hungCount === summaries.length ? '**stuck**' : `**stuck in ${hungCount}**`,
    ...(lostCount > 0 ? [`${Math.round(lostCount)} lost`] : []),
    ...(doubledCount > 0 ? [`**${Math.round(doubledCount)} twice**`] : []),
  ].join(', ');
}

const faults = Object.keys(FAULTS) as Fault[];
const printRow = (cells: string[]): void => console.log(`| ${cells.join(' | ')} |`);
let heading = '';
for (const setting of SETTINGS) {
  const title = `${setting.library} ${setting.mode}`;
  if (!`${title} ${setting.name}`.includes(only)) continue;
  if (heading !== title) {
    console.log(`\n${(heading = title)}\n`);
    printRow(['Settings', ...faults]);
    printRow(['---', ...faults.map(() => '---')]);
  }
  const cells = [setting.name];
  for (const fault of faults) {
    const summaries: Summary[] = [];
    for (let seed = first; seed <= last; seed++) summaries.push(await throughFault(setting, fault, seed));
    cells.push(cellOf(summaries));
  }
  printRow(cells);
}
