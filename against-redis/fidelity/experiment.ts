import type { ScenarioInput } from '../../src/lab/scenario/schema.ts';
import type { Trial } from './trial.ts';

/** What one seed showed, under the names that `real.json` uses. */
export interface Observations {
  /** Milliseconds; undefined when it did not happen. */
  milestones?: Record<string, number | undefined>;
  /** Per node and second. */
  rates?: Record<string, number>;
  /** An order of events or a reply. A list is one value per node, such as each follower's events. */
  outcomes?: Record<string, string | string[]>;
}

/** The lab's side of one experiment that was run on real Redis. */
export interface Experiment {
  /** Its key in `real.json`. */
  id: string;
  /** What was done, in a few words, for the docs. */
  title: string;
  scenario: Omit<ScenarioInput, 'version'>;
  /** Starts at time 0 of the scenario. */
  perform(trial: Trial): Promise<Observations>;
  /** Why a milestone, rate or outcome differs from real Redis. Shown only while it does. */
  explanations?: Record<string, string>;
}
