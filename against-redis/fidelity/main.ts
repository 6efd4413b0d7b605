import { parseArgs } from 'node:util';
import { checkScenario } from '../../src/lab/scenario/check.ts';
import { compare, type Reference, REQUIRED, score } from './criteria.ts';
import type { Experiment, Observations } from './experiment.ts';
import { CLUSTER_FAILOVER_EXPERIMENTS } from './experiments/cluster-failover.ts';
import { CLUSTER_GOSSIP_EXPERIMENTS } from './experiments/cluster-gossip.ts';
import { REPLICATION_EXPERIMENTS } from './experiments/replication.ts';
import { SENTINEL_EXPERIMENTS } from './experiments/sentinel.ts';
import { publish } from './publish.ts';
import real from './real.json' with { type: 'json' };
import { render, type Result } from './tables.ts';
import { Trial } from './trial.ts';

const EXPERIMENTS = [
  ...SENTINEL_EXPERIMENTS,
  ...CLUSTER_FAILOVER_EXPERIMENTS,
  ...CLUSTER_GOSSIP_EXPERIMENTS,
  ...REPLICATION_EXPERIMENTS,
];

const { values: options, positionals: prefixes } = parseArgs({
  allowPositionals: true,
  options: {
    seeds: { type: 'string', default: '200' },
    idle: { type: 'string', default: '0' },
    write: { type: 'boolean', default: false },
  },
});
const seedCount = Number(options.seeds);
const idleMs = Number(options.idle);
const chosen = Object.entries(real.experiments as Record<string, Reference>).filter(
  ([id]) => prefixes.length === 0 || prefixes.some((prefix) => id.startsWith(prefix)),
);
const isStandard = prefixes.length === 0 && idleMs === 0;
if (!(seedCount >= 1 && idleMs >= 0) || chosen.length === 0 || (options.write && !isStandard)) {
  console.error('usage: npm run fidelity -- [--seeds N] [--write | [--idle MS] EXPERIMENT-PREFIX...]');
  process.exit(2);
}

const results: Result[] = [];
for (const [id, reference] of chosen) {
  const experiment = EXPERIMENTS.find((each) => each.id === id);
  if (!experiment) throw new Error(`No experiment is written for ${id}`);
  console.error(id);
  results.push({ experiment, comparison: compare(reference, await observe(experiment)) });
}

await publish(render(results, seedCount), 'recorded-experiments', options.write);
for (const [check, [agreed, total]] of Object.entries(score(results.map(({ comparison }) => comparison)))) {
  if (agreed < REQUIRED[check as keyof typeof REQUIRED] * total) process.exitCode = 1;
}

async function observe(experiment: Experiment): Promise<Observations[]> {
  const scenario = checkScenario({ version: 1, ...experiment.scenario });
  const observations: Observations[] = [];
  for (let seed = 1; seed <= seedCount; seed++) {
    const trial = new Trial(scenario, seed);
    await trial.advance(-trial.nowMs);
    if (idleMs > 0) await trial.idle(idleMs);
    observations.push(await experiment.perform(trial));
  }
  return observations;
}
