import { assert } from '../../sim/assert.ts';
import { msToNs, nsToMs } from '../../sim/time.ts';
import { Checkers } from '../checkers/checkers.ts';
import { unmetAmong } from '../conditions/failures.ts';
import { Run } from '../run.ts';
import type { Condition } from '../scenario/condition-schema.ts';
import type { Scenario } from '../scenario/schema.ts';
import { toYaml } from '../scenario/write.ts';
import { CONVERGED, LOOK_EVERY_MS, WaitForCalm } from './calm.ts';
import { disorderIn } from './convergence.ts';
import { deadEndOf, FOREIGN_DUMP } from './dead-ends.ts';
import { HEAL_MS } from './generator.ts';
import type { Safety } from './safety.ts';

/** Longer than TILT, a replication timeout and a retry ban, one after another. */
const PATIENCE_MS = 150_000;

const SAFE: Condition[] = [{ check: 'oneVotePerEpoch' }, { check: 'oneWinnerPerEpoch' }];
const COUNTED: Condition = { check: 'lostWritesCounted' };
const UNTROUBLED: Condition[] = [
  { figure: 'errors', is: 0 },
  { figure: 'lostWrites', is: 0 },
];

export interface Outcome {
  /** What went wrong, and a scenario that fails in the same way. */
  failure?: { problem: string; replay: string };
  /** It is stuck, in a way that real Redis is too. */
  deadEnd?: string;
  /** Epochs with two winners, by the gap in Redis's own rules that let the second in. */
  sharedEpochs: string[];
  votes: number;
  elections: number;
  lostWrites: number;
}

/** Plays one scenario: safety throughout, then convergence. `meddle` gets the run before it starts. */
export async function playChaos(scenario: Scenario, meddle?: (run: Run) => void): Promise<Outcome> {
  const hasFaults = scenario.steps?.some((step) => !('load' in step));
  let expect = [...SAFE, CONVERGED, COUNTED, ...(hasFaults ? [] : UNTROUBLED)];
  const run = new Run({ ...scenario, expect });
  const checkers = new Checkers(run, false);
  const { safety } = checkers.ledger.checks;
  assert(safety, 'a run that expects safety watches its votes');
  meddle?.(run);
  let problem: string | undefined;
  let deadEnd: string | undefined;
  try {
    const disorder = await settle(run, safety);
    deadEnd = disorder && deadEndOf(checkers, disorder);
    if (deadEnd) expect = expect.filter((condition) => condition !== CONVERGED);
    // Writes are read back only while every server runs.
    if (deadEnd === FOREIGN_DUMP) expect = expect.filter((condition) => condition !== COUNTED);
    [problem] = unmetAmong(expect, checkers);
  } catch (error) {
    problem = `the engine threw ${(error as Error).stack}`;
  }
  const nowMs = nsToMs(run.nowNs);
  const until = Math.ceil(nowMs);
  const steps = scenario.steps?.filter(({ at }) => at <= until);
  const failure = problem ? { problem, replay: toYaml({ ...scenario, steps, until, expect }) } : undefined;
  const lostWrites = checkers.account.lostWrites.countAt(nowMs);
  return {
    failure,
    deadEnd,
    sharedEpochs: safety.sharedEpochs,
    votes: safety.voteCount,
    elections: safety.winCount,
    lostWrites,
  };
}

/** Gives what is still out of order when patience runs out. */
async function settle(run: Run, safety: Safety): Promise<string | undefined> {
  const wait = new WaitForCalm(PATIENCE_MS);
  for (let waitedMs = 2 * LOOK_EVERY_MS; ; waitedMs += LOOK_EVERY_MS) {
    await run.advanceTo(msToNs(HEAL_MS + waitedMs));
    const disorder = disorderIn(run.world);
    if (wait.look(!disorder, waitedMs) || safety.violations.length > 0) return disorder;
  }
}
