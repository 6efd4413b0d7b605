import type { GoalName, Schedule, SearchOptions, Trial, TrialOutcome } from '../../shared/search.ts';
import { withEngines } from '../../redis/profiles/engines.ts';
import type { Scenario } from '../../lab/scenario/schema.ts';
import type { SearchPlan } from '../../lab/search/plan.ts';
import type { Counterexample } from '../../lab/search/trial.ts';
import type { WorkerState } from '../worker-state.ts';

// The page makes these calls to the workers of its pool, and stops a search by ending them.

export async function planSearch(
  state: WorkerState,
  recording: Scenario,
  options: SearchOptions,
  goal: GoalName,
): Promise<SearchPlan> {
  await state.code.admit(recording);
  const [{ searchedIn }, plans] = await Promise.all([
    import('../../lab/search/goals.ts'),
    import('../../lab/search/plan.ts'),
  ]);
  return withEngines(() => {
    const [scenario, aim] = searchedIn(recording, goal);
    return plans.planSearch(scenario, options, aim);
  });
}

export async function playTrial(state: WorkerState, plan: SearchPlan, trial: Trial): Promise<TrialOutcome> {
  await state.code.admit(plan.scenario);
  const trials = await import('../../lab/search/trial.ts');
  return withEngines(() => trials.playTrial(plan, trial));
}

export async function counterexampleOf(
  state: WorkerState,
  plan: SearchPlan,
  schedule: Schedule,
): Promise<Counterexample> {
  await state.code.admit(plan.scenario);
  const trials = await import('../../lab/search/trial.ts');
  return withEngines(() => trials.counterexampleOf(plan, schedule));
}
