import { FAULT_KINDS, USUAL_FAULT_KINDS } from '../shared/faults.ts';
import {
  type Lane,
  type Schedule,
  search,
  SEARCH_LIMITS,
  type SearchOptions,
  USUAL_SEARCH,
} from '../shared/search.ts';
import { tellFind, tellStory } from '../shared/search-text.ts';
import { nsToMs } from '../sim/time.ts';
import { spellAction } from '../lab/conditions/spelling.ts';
import { refuse, shown } from '../lab/scenario/problems.ts';
import { DEFAULT_SEED, type Scenario } from '../lab/scenario/schema.ts';
import { STRIKING_SHARE } from '../lab/search/plan.ts';
import { followStory } from '../lab/search/story.ts';
import { Striker } from '../lab/search/striker.ts';
import { scheduleOf, stepsOf, withSchedule } from '../lab/search/schedule.ts';
import { outcomeOf } from '../lab/search/trial.ts';
import { explained, type TestName } from './failure.ts';
import { SeedRun } from './seed-run.ts';

/** Each try runs the whole test, so there are fewer than on the command line. */
const USUAL_TRIES = 100;

export function searchOptionsOf(given: true | Partial<SearchOptions>): SearchOptions {
  const {
    faults = USUAL_SEARCH.faults,
    tries = USUAL_TRIES,
    only = USUAL_FAULT_KINDS,
  } = given === true ? {} : given;
  for (const [name, value] of [
    ['faults', faults],
    ['tries', tries],
  ] as const)
    if (!Number.isInteger(value) || value < 1 || value > SEARCH_LIMITS[name])
      refuse(
        `search.${name}: expected a whole number from 1 to ${SEARCH_LIMITS[name]}, but found ${shown(value)}`,
      );
  if (
    !Array.isArray(only) ||
    only.length === 0 ||
    !only.every((kind) => FAULT_KINDS.some((each) => each === kind))
  )
    refuse(`search.only: expected a list of some of ${FAULT_KINDS.join(', ')}`);
  return { faults, tries, only };
}

/** Plays the test under schedules of faults, and rejects with the smallest that fails it. It has passed without any. */
export async function searchTest(
  scenario: Scenario,
  options: SearchOptions,
  test: TestName,
  play: (seedRun: SeedRun) => Promise<void>,
): Promise<void> {
  const baseline: Schedule = { seed: scenario.seed ?? DEFAULT_SEED, faults: [] };
  const plan = { baseline, options, window: { fromMs: 0, toMs: 0 } };
  const errorOf = (seedRun: SeedRun): Promise<unknown> =>
    play(seedRun)
      .then(
        () => undefined,
        (error: unknown) => error ?? 'undefined',
      )
      .finally(() => seedRun.end());
  const lane: Lane = async (trial) => {
    const given = scheduleOf(trial, plan);
    const seedRun = new SeedRun(withSchedule(scenario, given));
    const { run, checkers } = seedRun;
    const striker = 'index' in trial && new Striker(run, checkers.account, trial.index, options, plan.window);
    const error = await errorOf(seedRun);
    if (trial === baseline) plan.window.toMs = nsToMs(run.nowNs) * STRIKING_SHARE;
    if (plan.window.toMs === 0)
      refuse('search: the test lets no time pass, so no fault could strike; call lab.advance');
    // An assertion is the same one whatever figures it found.
    const broken = error === undefined ? [] : [String((error as Error).message).replace(/[+-]?[\d.]+/g, '')];
    return outcomeOf({ ...given, ...(striker && { faults: striker.faults }) }, broken, plan);
  };
  const { smallest, triedCount } = await search([lane], baseline, options.tries, () => {});
  if (!smallest) return;

  const seedRun = new SeedRun(withSchedule(scenario, smallest));
  const storySoFar = followStory(seedRun.run, smallest.faults);
  let story: string[] = [];
  const error = await play(seedRun).then(
    () =>
      new Error(
        'The test failed under some faults, and then passed under the same ones. Something outlives a run',
      ),
    (thrown: unknown) => ((story = tellStory(storySoFar())), thrown),
  );
  seedRun.end();
  throw await explained(error, seedRun, test, [
    tellFind(triedCount, smallest.faults.length),
    ...story,
    'The search will find these same steps each time that the test runs:',
    ...smallest.faults.flatMap(stepsOf).map((step) => `  ${spellAction(step)}`),
  ]);
}
