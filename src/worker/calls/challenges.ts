import { SECONDS_PER_SEED } from '../../shared/challenges.ts';
import { withEngines } from '../../redis/profiles/engines.ts';
import type { Briefing, Reading } from '../../lab/challenge/briefing.ts';
import type { SeedVerdict } from '../../lab/challenge/judge.ts';
import type { ChallengeScenario } from '../../lab/challenge/schema.ts';
import { toLink } from '../../lab/scenario/link.ts';
import { refuse } from '../../lab/scenario/problems.ts';
import { readScenario } from '../../lab/scenario/read.ts';
import type { Scenario } from '../../lab/scenario/schema.ts';
import { advancePolitely } from '../advance.ts';
import type { WorkerState } from '../worker-state.ts';

/** Rejects with an InputError if the scenario is no challenge that could be judged. */
export async function briefChallenge(_: WorkerState, source: unknown): Promise<Briefing> {
  const { briefingOf } = await import('../../lab/challenge/briefing.ts');
  return withEngines(async () => briefingOf(await readScenario(source)));
}

export async function readAnswer(_: WorkerState, given: ChallengeScenario, text: string): Promise<Reading> {
  const { readingOf } = await import('../../lab/challenge/briefing.ts');
  return withEngines(() => readingOf(given, text));
}

export async function setAnswerField(
  _: WorkerState,
  given: ChallengeScenario,
  text: string,
  path: string,
  typed: string,
): Promise<string> {
  const { withField } = await import('../../lab/challenge/form.ts');
  return withEngines(() => withField(given, text, path, typed));
}

/** Runs an answered challenge under one seed, on a worker of the page's pool. */
export async function judgeAnswer(
  state: WorkerState,
  scenario: Scenario,
  seed: number,
): Promise<SeedVerdict> {
  await state.code.admit(scenario);
  const { judgeSeed } = await import('../../lab/challenge/judge.ts');
  // It may have been checked by another worker, and this one may lack the engines that it names.
  await readScenario(scenario);
  const deadlineMs = performance.now() + SECONDS_PER_SEED * 1000;
  return judgeSeed(scenario, seed, (run, untilNs) =>
    advancePolitely(run, untilNs, () => {
      if (performance.now() > deadlineMs) refuse(`one seed took longer than ${SECONDS_PER_SEED} s`);
    }),
  );
}

/** A link to another scenario than the one that is loaded. */
export function linkTo(_: WorkerState, scenario: Scenario): Promise<string> {
  return toLink(scenario);
}
