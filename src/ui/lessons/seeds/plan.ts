import type { Scenario } from '../../../lab/scenario/schema.ts';

/** Long enough after the last action for a failover to end. */
const AFTERMATH_MS = 30_000;
const STOCK_FAULT = { at: 1000, kill: 'm1' };

export interface Plan {
  scenario: Scenario & { until: number };
  /** Nothing happened in the run, so there would have been nothing to measure. */
  hasStockFault: boolean;
}

/** What to run under each seed: this run, with what was done by hand, and time to see how it ends. */
export function planFor({ seed: _, ...recording }: Scenario): Plan {
  const hasStockFault = !recording.steps?.length;
  const steps = recording.steps?.length ? recording.steps : [STOCK_FAULT];
  const lastMs = steps[steps.length - 1].at;
  const until =
    recording.until && recording.until >= lastMs && !hasStockFault ? recording.until : lastMs + AFTERMATH_MS;
  return { scenario: { ...recording, steps, until }, hasStockFault };
}
