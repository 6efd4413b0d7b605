import { readFileSync } from 'node:fs';
import { parseArgs } from 'node:util';
import { loadEngines } from '../../../src/redis/profiles/engines.ts';
import { ENGINE_NAMES } from '../../../src/shared/engines.ts';
import { REQUIRED, score } from '../criteria.ts';
import { publish } from '../publish.ts';
import { render, type Result } from '../tables.ts';
import { compareWithLab } from './in-lab.ts';
import { FAILOVERS } from './procedure.ts';
import { RECORDS, type Records } from './records.ts';

const { values: options } = parseArgs({
  options: { seeds: { type: 'string', default: '200' }, write: { type: 'boolean', default: false } },
});
const seedCount = Number(options.seeds);
if (!(seedCount >= 1)) {
  console.error('usage: npm run fidelity -- engines [--seeds N] [--write]');
  process.exit(2);
}

const records: Records = JSON.parse(readFileSync(RECORDS, 'utf8'));
await loadEngines();
const results: Result[] = [];
for (const experiment of FAILOVERS) {
  console.error(experiment.id);
  results.push({ experiment, comparison: await compareWithLab(experiment, records, seedCount) });
}

const { date, machine, versions, loadAverage, trials } = records;
const columns = Object.values(trials).map((each) => Object.values(each));
const unfinished = columns.flatMap((each) => each[each.length - 1]).filter((ms) => ms === null).length;
const conditions =
  `Measured on ${date} with versions ${versions.join(', ')}, on ${machine}: ${columns[0][0].length} trials of each kind, ` +
  `of which ${unfinished} in all did not reach their last milestone. ` +
  `The load average was ${loadAverage.before} before the trials, and at most ${loadAverage.highest} during them.`;
await publish(`${conditions}\n\n${render(results, seedCount)}`, 'failover-trials', options.write);

for (const engine of ENGINE_NAMES) {
  const own = results.filter((_, index) => FAILOVERS[index].engine === engine);
  const [agreed, total] = score(own.map(({ comparison }) => comparison)).medians;
  console.log(`${engine}: ${agreed} of ${total} medians agree`);
  if (agreed < REQUIRED.medians * total) process.exitCode = 1;
}
