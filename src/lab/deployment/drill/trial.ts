import type { Scenario } from '../../scenario/schema.ts';
import { hasClients, withWriter } from './deployment.ts';
import type { Playing } from './playing.ts';
import { Rehearsal } from './rehearsal.ts';
import type { Loss } from './report.ts';

/** How long a slow resolver takes to say that a name is gone: Docker's, when the host's own DNS does not answer. */
export const SLOW_MISS_MS = 4000;

/** One loss on one seed. It is plain data, so that any thread can play it. */
export interface Trial {
  deployment: Scenario;
  loss: Loss;
  seed: number;
  /** It is known already that the scenario's own clients do not write to every master. */
  needsWriter: boolean;
  /** Whether to go on, and lose a master next. */
  triesAnother: boolean;
}

export interface Outcome extends Playing {
  hasStockWriter: boolean;
  /** The same trial with a slow resolver, where nodes look for a lost one by its name. */
  withSlowMisses?: Playing;
}

export async function playLoss(trial: Trial): Promise<Outcome> {
  const { deployment, loss, seed, triesAnother } = trial;
  const hasStockWriter = trial.needsWriter || !hasClients(deployment);
  const scenario = { ...(hasStockWriter ? withWriter(deployment, loss) : deployment), seed };
  const rehearsal = new Rehearsal(scenario, loss);
  const playing = await rehearsal.play();
  // Clients that are lost, or have stopped writing, cannot show an outage.
  if (!hasStockWriter && playing.needsWriter) return playLoss({ ...trial, needsWriter: true });
  if (triesAnother && playing.recovers) playing.afterwards = await rehearsal.loseAnother();
  const isResolverKnown = scenario.topology.nameMissDelay !== undefined;
  if (isResolverKnown || !playing.recovers || !rehearsal.hasLostAName) return { ...playing, hasStockWriter };
  const slow = { ...scenario, topology: { ...scenario.topology, nameMissDelay: SLOW_MISS_MS } };
  return { ...playing, hasStockWriter, withSlowMisses: await new Rehearsal(slow, loss).play() };
}
