import { withEngines } from '../../redis/profiles/engines.ts';
import type { Outcome, Trial } from '../../lab/deployment/drill/trial.ts';
import type { WorkerState } from '../worker-state.ts';

/** The page makes this call to the workers of its pool, and stops a drill by ending them. */
export async function playLoss(state: WorkerState, trial: Trial): Promise<Outcome> {
  await state.code.admit(trial.deployment);
  const trials = await import('../../lab/deployment/drill/trial.ts');
  return withEngines(() => trials.playLoss(trial));
}
