import type { Schedule, SearchOptions } from '../../shared/search.ts';
import { msToNs } from '../../sim/time.ts';
import { LOOK_EVERY_MS } from '../chaos/calm.ts';
import { Checkers } from '../checkers/checkers.ts';
import { disorderIn } from '../chaos/convergence.ts';
import { judgeAtEnd } from '../conditions/judge.ts';
import { hasClients } from '../deployment/drill/deployment.ts';
import { patienceOf } from '../deployment/drill/patience.ts';
import { Run } from '../run.ts';
import { checkScenario } from '../scenario/check.ts';
import type { Condition } from '../scenario/condition-schema.ts';
import { DEFAULT_SEED, DEFAULT_UNTIL_MS, type Scenario } from '../scenario/schema.ts';
import type { StrikeWindow } from './striker.ts';

/** All that a thread needs to play any trial of one search. */
export interface SearchPlan {
  scenario: Scenario;
  options: SearchOptions;
  window: StrikeWindow;
  /** The scenario as it is, without faults. */
  baseline: Schedule;
  /** Set when the run must also recover once all is mended. It then goes on until it has, and `until` is not used. */
  recovery?: { patienceMs: number; needsOrder: boolean; needsService: boolean };
  /** The scenario had no client, so nothing could have been lost, and it was given one. */
  hasStockLoad: boolean;
}

export interface SearchGoal {
  /** What must hold. By default the scenario's `expect` or, without one, that no write is lost and all recovers. */
  expect?: Condition[];
  needsRecovery?: boolean;
  /** No fault comes before this. */
  fromMs?: number;
}

export const NO_LOST_WRITE: Condition = { figure: 'lostWrites', is: 0 };
const STOCK_LOAD = { name: 'writer', rate: 20, keys: 1_000_000, writes: 1 };
/** A scenario's own `expect` is judged at its `until`, so its faults leave the last part of the run for recovering. */
export const STRIKING_SHARE = 0.75;
/** Beyond the time that the deployment takes to notice a fault. */
const STRIKING_MS = 25_000;
/** A connection may wait this long after a heal for TCP's next retry. */
const LONGEST_RETRY_MS = 120_000;

export async function planSearch(
  given: Scenario,
  options: SearchOptions,
  goal: SearchGoal = {},
): Promise<SearchPlan> {
  const { variants: _, lesson: __, challenge: ___, show: ____, ...plain } = given;
  const ownExpect = goal.expect ?? (given.expect?.length ? given.expect : undefined);
  const { needsRecovery = !ownExpect, fromMs = 0 } = goal;
  const hasStockLoad = !hasClients(given);
  const scenario = checkScenario({
    ...plain,
    ...(hasStockLoad && { load: [STOCK_LOAD] }),
    expect: ownExpect ?? [NO_LOST_WRITE],
  });
  const plan = {
    scenario,
    options,
    baseline: { seed: scenario.seed ?? DEFAULT_SEED, faults: [] },
    hasStockLoad,
  };
  const untilMs = scenario.until ?? DEFAULT_UNTIL_MS;
  if (!needsRecovery && !goal.expect) return { ...plan, window: { fromMs, toMs: untilMs * STRIKING_SHARE } };

  const settledMs = Math.max(fromMs, scenario.steps?.at(-1)?.at ?? 0);
  const run = new Run({ ...scenario, expect: [serviceAfter(0)] });
  const checkers = new Checkers(run, false);
  await run.advanceTo(0);
  const { noticeMs, giveUpMs } = patienceOf(run.world);
  const window = { fromMs, toMs: settledMs + noticeMs + STRIKING_MS };
  if (!needsRecovery)
    return {
      ...plan,
      window,
      scenario: { ...scenario, until: Math.ceil(window.toMs / STRIKING_SHARE / 1000) * 1000 },
    };
  // Some deployments fail the check `converged` even without faults. Those count as recovered once their clients are served.
  await run.advanceTo(msToNs(LOOK_EVERY_MS));
  const needsOrder = scenario.start === 'cold' || disorderIn(run.world) === undefined;
  const needsService = judgeAtEnd(serviceAfter(0), checkers, checkers.sample()).doubt === undefined;
  return { ...plan, window, recovery: { patienceMs: giveUpMs + LONGEST_RETRY_MS, needsOrder, needsService } };
}

export function serviceAfter(ms: number): Condition {
  return { figure: 'outage', is: 0, ...(ms > 0 && { after: ms }) };
}
