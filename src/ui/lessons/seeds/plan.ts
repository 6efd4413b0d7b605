import type { Summary } from '../../../lab/report.ts';
import type { Step } from '../../../lab/scenario/action-schema.ts';
import type { Scenario } from '../../../lab/scenario/schema.ts';
import { inOrder } from '../../../shared/lanes.ts';

/** Every run goes on for this long after the last action has had its effect. */
const AFTERMATH_MS = 30_000;
/** Tried in turn while requests still fail. The last outlasts Sentinel's default wait for a second election. */
const EXTENSIONS_MS = [60_000, 420_000];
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
  const lastMs = steps.reduce((latest, step) => Math.max(latest, endOf(step)), 0);
  const until = Math.max(recording.until ?? 0, lastMs + AFTERMATH_MS);
  return { scenario: { ...recording, steps, until }, hasStockFault };
}

/** A breakpoint lasts `for` a time, and an expiry comes `in` a time. */
function endOf(step: Step): number {
  return step.at + (('for' in step ? step.for : 'in' in step ? step.in : 0) ?? 0);
}

export function isStillFailing({ outages }: Summary): boolean {
  return outages.some(({ isOver }) => !isOver);
}

/** Plays one scenario at a time to its end. */
export type Lane = (scenario: Scenario) => Promise<Summary>;

/** Adds seeds to those that are `done` until there are `count`. The result is the same for any number of lanes. */
export function runSeeds(
  { scenario }: Plan,
  lanes: readonly Lane[],
  done: Summary[],
  count: number,
  onProgress: () => void,
): Promise<void> {
  const begun = done.map((summary) => Promise.resolve(summary));
  const begin = (lane: Lane): Promise<Summary> => {
    const summary = runSeed(scenario, [...begun], lane);
    begun.push(summary);
    return summary;
  };
  return inOrder(lanes, count - done.length, begin, (summary) => {
    done.push(summary);
    onProgress();
  });
}

/** Runs the seed after the `earlier` ones, and again for longer if a failover may yet end its outage. */
async function runSeed(
  scenario: Plan['scenario'],
  earlier: readonly Promise<Summary>[],
  run: Lane,
): Promise<Summary> {
  const seed = earlier.length + 1;
  const canFailOver = ['sentinel', 'cluster'].includes(scenario.topology.mode);
  let summary = await run({ ...scenario, seed });
  for (const extensionMs of canFailOver ? EXTENSIONS_MS : [])
    if (isStillFailing(summary) && (await mayRecover(earlier)))
      summary = await run({ ...scenario, seed, until: scenario.until + extensionMs });
  return summary;
}

/** Once a seed has failed to the very end and none has recovered, the rest are spared the long runs. */
async function mayRecover(earlier: readonly Promise<Summary>[]): Promise<boolean> {
  for (const summary of earlier) if (!isStillFailing(await summary)) return true;
  return earlier.length === 0;
}
