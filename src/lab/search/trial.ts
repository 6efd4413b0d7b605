import type { Schedule, Trial, TrialOutcome } from '../../shared/search.ts';
import type { StoryLine } from '../../shared/search-text.ts';
import { msToNs } from '../../sim/time.ts';
import { Checkers } from '../checkers/checkers.ts';
import { CONVERGED, LOOK_EVERY_MS } from '../chaos/calm.ts';
import { failuresOf } from '../conditions/failures.ts';
import { Run } from '../run.ts';
import { DEFAULT_UNTIL_MS, type Scenario } from '../scenario/schema.ts';
import { type SearchPlan, serviceAfter } from './plan.ts';
import { endOf, withSchedule } from './schedule.ts';
import { simplerThan } from './simplify.ts';
import { followStory } from './story.ts';
import { RECOVERY, TrialRun } from './trial-run.ts';

/** What a search has found, as a scenario that `run` fails and the page opens. */
export interface Counterexample {
  scenario: Scenario;
  story: StoryLine[];
  /** As `redscope run` prints them. */
  failures: string[];
  /** False if it was asked to recover, and never did. */
  hasRecovered: boolean;
}

/** How much later than a schedule a simpler one may break the run. */
const LATER_MS = 4000;
const FIRST_FAULT_MS = 1000;

export function outcomeOf(
  schedule: Schedule,
  broken: string[],
  plan: Pick<SearchPlan, 'baseline' | 'window' | 'options'>,
): TrialOutcome {
  const { baseline, window, options } = plan;
  const isInWindow = ({ faults }: Schedule): boolean =>
    faults.every(({ atMs }) => atMs > window.fromMs) && endOf(faults) <= window.toMs;
  const simpler =
    broken.length > 0 ? simplerThan(schedule, baseline, window.fromMs + FIRST_FAULT_MS, options.only) : [];
  return { schedule, broken, simpler: simpler.filter((each) => isInWindow(each.schedule)) };
}

export async function playTrial(plan: SearchPlan, trial: Trial): Promise<TrialOutcome> {
  const { schedule, broken, endMs } = await new TrialRun(plan, trial, true).play();
  const outcome = outcomeOf(schedule, broken, plan);
  // Most simpler schedules break nothing, and one that would break it much later is no simpler to watch.
  for (const each of outcome.simpler) each.schedule.mustBreakByMs = endMs + LATER_MS;
  return outcome;
}

export async function counterexampleOf(plan: SearchPlan, schedule: Schedule): Promise<Counterexample> {
  let scenario = withSchedule(plan.scenario, schedule);
  let hasRecovered = true;
  if (plan.recovery) {
    const { endMs, broken } = await new TrialRun(plan, schedule, false).play();
    hasRecovered = !broken.includes(RECOVERY);
    const { needsOrder, needsService } = plan.recovery;
    const recovered = [
      ...(needsOrder ? [CONVERGED] : []),
      ...(needsService ? [serviceAfter(endMs - LOOK_EVERY_MS)] : []),
    ];
    scenario = { ...scenario, until: endMs, expect: [...(scenario.expect ?? []), ...recovered] };
  }
  const run = new Run(scenario);
  const checkers = new Checkers(run, false);
  const storySoFar = followStory(run, schedule.faults);
  await run.advanceTo(msToNs(scenario.until ?? DEFAULT_UNTIL_MS));
  return { scenario, story: storySoFar(), failures: failuresOf(checkers), hasRecovered };
}
