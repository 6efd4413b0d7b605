import { InputError, refuse } from '../../scenario/problems.ts';
import { nodeCountOf } from '../../scenario/roster.ts';
import type { Scenario } from '../../scenario/schema.ts';
import type { Words } from '../words.ts';
import { type Loss, lossesOf } from './losses.ts';
import { type Afterwards, type Outcome, Trial } from './trial.ts';

export const DEFAULT_SEED_COUNT = 10;
const MOST_NODES = 100;
const MOST_SEEDS = 1000;

export type Verdict = 'recovers' | 'losesData' | 'staysDown';

export interface Spread {
  median: number;
  worst: number;
}

/** One loss over all the seeds so far. Verdict, cause and scenario are those of the worst run. */
export interface Row {
  loss: Loss;
  verdict: Verdict;
  runs: number;
  recovered: number;
  outageMs: Spread;
  lostWrites: Spread;
  /** Tried once, in the first run that recovered. */
  afterwards: Afterwards | undefined;
  cause: Words;
  scenario: Scenario;
}

export interface Progress {
  rows: Row[];
  /** From 0 to 1. */
  share: number;
}

/** Tries every loss on one seed, then on the next, so that the table is whole early and sharpens. */
export async function* drill(
  scenario: Scenario,
  seeds: readonly [first: number, last: number],
): AsyncGenerator<Progress> {
  const nodeCount = nodeCountOf(scenario.topology);
  if (nodeCount > MOST_NODES)
    throw new InputError([
      { path: ['topology'], message: `a drill takes at most ${MOST_NODES} nodes, but found ${nodeCount}` },
    ]);
  const seedCount = seeds[1] - seeds[0] + 1;
  if (seedCount > MOST_SEEDS) refuse(`a drill takes at most ${MOST_SEEDS} seeds, but found ${seedCount}`);
  const losses = lossesOf(scenario.topology);
  const outcomes = losses.map((): Outcome[] => []);
  const rows: Row[] = [];
  const total = seedCount * losses.length;
  for (let done = 0; done < total; done++) {
    const index = done % losses.length;
    const trial = new Trial(scenario, losses[index], seeds[0] + Math.floor(done / losses.length));
    const outcome = await trial.suffer();
    const afterwards = rows[index]?.afterwards ?? (outcome.recovers ? await trial.loseAnother() : undefined);
    outcomes[index].push(outcome);
    rows[index] = rowOf(losses[index], outcomes[index], afterwards);
    yield { rows: [...rows], share: (done + 1) / total };
  }
}

function rowOf(loss: Loss, outcomes: readonly Outcome[], afterwards: Afterwards | undefined): Row {
  const [worst] = outcomes.toSorted(
    (a, b) =>
      +a.recovers - +b.recovers ||
      +b.losesData - +a.losesData ||
      b.outageMs - a.outageMs ||
      b.lostWrites - a.lostWrites,
  );
  const spreadOf = (figure: 'outageMs' | 'lostWrites'): Spread => {
    const values = outcomes.map((outcome) => Math.round(outcome[figure])).sort((a, b) => a - b);
    return { median: values[values.length >> 1], worst: values[values.length - 1] };
  };
  return {
    loss,
    verdict: !worst.recovers ? 'staysDown' : worst.losesData ? 'losesData' : 'recovers',
    runs: outcomes.length,
    recovered: outcomes.filter(({ recovers }) => recovers).length,
    outageMs: spreadOf('outageMs'),
    lostWrites: spreadOf('lostWrites'),
    afterwards,
    cause: worst.cause,
    scenario: { ...worst.scenario, title: `Drill: ${loss.kind} ${loss.name}` },
  };
}
