import { Checkers } from '../checkers/checkers.ts';
import { ReadBack } from './read-back.ts';
import { reportOn } from '../report.ts';
import { Run } from '../run.ts';
import type { Scenario } from '../scenario/schema.ts';
import { toYaml } from '../scenario/write.ts';
import { msToNs, nsToMs } from '../../sim/time.ts';
import { disorderIn } from './convergence.ts';
import { deadEndOf } from './dead-ends.ts';
import { Safety } from './safety.ts';
import { HEAL_MS } from './generator.ts';

/** Longer than TILT, a replication timeout and a retry ban, one after another. */
const PATIENCE_MS = 150_000;
const LOOK_EVERY_MS = 2000;
/** Order must hold at this many looks in a row. */
const CALM_LOOKS = 2;

export interface Outcome {
  /** What went wrong, and a scenario that runs up to it. */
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
  const run = new Run(scenario);
  const checkers = new Checkers(run, false);
  const safety = new Safety(run);
  const readBack = new ReadBack(run.world);
  meddle?.(run);
  let problem: string | undefined;
  let deadEnd: string | undefined;
  try {
    const disorder = await settle(run, safety);
    deadEnd = disorder && deadEndOf(checkers, disorder);
    problem = safety.violations[0] ?? (deadEnd ? undefined : (disorder ?? miscount(checkers, readBack)));
  } catch (error) {
    problem = `the engine threw ${(error as Error).stack}`;
  }
  const nowMs = nsToMs(run.nowNs);
  const failure = problem ? { problem, replay: toYaml({ ...scenario, until: Math.ceil(nowMs) }) } : undefined;
  const lostWrites = checkers.lostWrites.countAt(nowMs);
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
  let [calmLooks, disorder] = [0, undefined as string | undefined];
  for (let atMs = HEAL_MS + 2 * LOOK_EVERY_MS; calmLooks < CALM_LOOKS; atMs += LOOK_EVERY_MS) {
    await run.advanceTo(msToNs(atMs));
    disorder = disorderIn(run.world);
    calmLooks = disorder ? 0 : calmLooks + 1;
    if (safety.violations.length > 0 || (disorder && atMs > HEAL_MS + PATIENCE_MS)) break;
  }
  return disorder;
}

function miscount(checkers: Checkers, readBack: ReadBack): string | undefined {
  const { lostWrites, requests } = reportOn(checkers).summary;
  const { world, scenario } = checkers.run;
  const masters = [...world.nodes.values()].filter((node) => !node.isSentinel && !node.server?.isReplica);
  const [fewest, most] = readBack.missingFrom(masters.map(({ name }) => name));
  if (lostWrites < fewest || lostWrites > most)
    return `${fewest} acknowledged writes are missing, but the checker counts ${lostWrites}`;
  const hasFaults = scenario.steps?.some((step) => !('load' in step));
  const troubleCount = lostWrites + requests.failed + requests.unknown;
  return hasFaults || troubleCount === 0
    ? undefined
    : `${troubleCount} writes failed or were lost with no fault`;
}
