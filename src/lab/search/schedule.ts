import type { TimedFault } from '../../shared/faults.ts';
import type { Schedule, Trial } from '../../shared/search.ts';
import { actionsOf } from '../chaos/faults.ts';
import type { Step } from '../scenario/action-schema.ts';
import type { Scenario } from '../scenario/schema.ts';

/** A cut ends by itself, so it is one step, and leaves other cuts as they are. */
export function stepsOf(fault: TimedFault): Step[] {
  const { atMs: at, forMs } = fault;
  const [strike, mend] = actionsOf(fault);
  if (fault.kind === 'cut') return [{ at, ...strike, for: forMs } as Step];
  return [{ at, ...strike }, ...(mend ? [{ at: at + forMs, ...mend }] : [])] as Step[];
}

export function endOf(faults: readonly TimedFault[]): number {
  return Math.max(0, ...faults.map(({ atMs, forMs }) => atMs + forMs));
}

/** Each try has a seed of its own, so that the search covers the timers' phases too. */
export function scheduleOf(trial: Trial, { baseline }: { baseline: Schedule }): Schedule {
  return 'index' in trial ? { seed: baseline.seed + trial.index - 1, faults: [] } : trial;
}

export function withSchedule(scenario: Scenario, { seed, faults }: Schedule): Scenario {
  const steps = [...(scenario.steps ?? []), ...faults.flatMap(stepsOf)].sort((a, b) => a.at - b.at);
  return { ...scenario, seed, steps };
}
