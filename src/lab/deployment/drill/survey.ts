import { inOrder } from '../../../shared/lanes.ts';
import { rosterOf } from '../../scenario/roster.ts';
import type { Scenario } from '../../scenario/schema.ts';
import { lossesOf, NOTHING } from './losses.ts';
import { type DrillOptions, type Loss, LOSS_KINDS } from './report.ts';
import { gravityOf, type Result, resultOf } from './rows.ts';
import type { Outcome, Trial } from './trial.ts';

/** Plays one trial at a time: `playLoss` itself, or a thread that calls it. */
export type Lane = (trial: Trial) => Promise<Outcome>;

/** Chance plays its part in elections, so unless the user names the seeds, a loss that takes no master gets few. */
const SEEDS_WITHOUT_A_MASTER = 2;

export interface SurveyPlan {
  deployment: Scenario;
  options: DrillOptions;
  seeds: readonly number[];
  lanes: readonly Lane[];
  /** Whether each loss is followed, on the first seed, by that of a master. */
  triesAnother: boolean;
  /** Picks the losses to try, in place of all that the options name. */
  only?: (loss: Loss) => boolean;
}

/**
 * Checks that a deployment works, and then tries every loss on one seed, and on the next, so that the table is whole
 * early and sharpens. Results are taken in a fixed order, so they are the same for any number of lanes.
 */
export async function survey(
  plan: SurveyPlan,
  onProgress?: (results: Result[], share: number) => void,
): Promise<Result[]> {
  const { deployment, options, seeds, lanes } = plan;
  const [firstSeed] = seeds;
  const start = await lanes[0]({
    deployment,
    loss: NOTHING,
    seed: firstSeed,
    needsWriter: false,
    triesAnother: false,
  });
  const unharmed = resultOf(NOTHING, [start], options);
  const isBroken = unharmed.row.verdict === 'broken';
  if (!start.recovers) return [unharmed];

  // The verdict on a broken deployment is certain. Losing each master once shows what its defect leads to.
  const masters = rosterOf(deployment.topology).flatMap(({ name, role }) => (role === 'master' ? name : []));
  const losses = lossesOf(deployment, options.lose ?? LOSS_KINDS)
    .filter(plan.only ?? Boolean)
    .filter(({ how, name }) => !isBroken || (how === 'lasting' && masters.includes(name)));
  const results = new Map<Loss, Result>(isBroken ? [[NOTHING, unharmed]] : []);
  const isWorthASeed = ({ nodes }: Loss, seed: number): boolean =>
    options.seeds !== undefined ||
    seeds.indexOf(seed) < SEEDS_WITHOUT_A_MASTER ||
    nodes.some((name) => masters.includes(name));
  const trials = (isBroken ? [firstSeed] : seeds).flatMap((seed) =>
    losses
      .filter((loss) => isWorthASeed(loss, seed))
      .map((loss): Trial => {
        const triesAnother = plan.triesAnother && !isBroken && seed === firstSeed;
        return { deployment, loss, seed, needsWriter: start.hasStockWriter, triesAnother };
      }),
  );
  const inTableOrder = (): Result[] => [NOTHING, ...losses].flatMap((loss) => results.get(loss) ?? []);
  await inOrder(
    lanes,
    trials.length,
    (lane, index) => lane(trials[index]),
    (outcome, index) => {
      const { loss } = trials[index];
      if (!outcome.isMoot)
        results.set(loss, resultOf(loss, [...(results.get(loss)?.outcomes ?? []), outcome], options));
      onProgress?.(inTableOrder(), (index + 1) / trials.length);
    },
  );
  return inTableOrder();
}

/** Those that did not pass, the gravest first. */
export function failuresAmong(results: readonly Result[]): Result[] {
  return results
    .filter(({ row }) => row.verdict !== 'recovers')
    .sort((a, b) => gravityOf(b.row) - gravityOf(a.row));
}
