import type { Step } from '../lab/scenario/action-schema.ts';
import { checkScenario } from '../lab/scenario/check.ts';
import type { Scenario } from '../lab/scenario/schema.ts';
import type { Variant } from '../lab/scenario/variants.ts';
import { advanceWithin } from './advance.ts';
import type { Origin } from './frame.ts';
import type { Jobs } from './jobs.ts';
import { JournaledRun } from './journaled-run.ts';

const REPLAY_REAL_MS_PER_FRAME = 8;

/** The run of one loaded scenario, and a replay of it for when the past itself is needed and not just its journal. */
export class LoadedScenario {
  private replay: JournaledRun | undefined;
  /** Whether steps that were done by hand may lie ahead of the main run, as they do in one that was restored. */
  private hasUserStepsAhead: boolean;

  constructor(
    private readonly jobs: Jobs,
    public main: JournaledRun,
    public origin: Origin,
  ) {
    this.hasUserStepsAhead = main.run.scenario !== origin.scenario;
  }

  /** As it was loaded, without what has been done by hand. */
  get scenario(): Scenario {
    return this.origin.scenario;
  }

  /** The one that stands at that time already, if either does. */
  standingAt(timeNs: number): JournaledRun | undefined {
    return [this.main, this.replay].find((each) => each?.run.nowNs === timeNs);
  }

  async replayedTo(timeNs: number): Promise<JournaledRun> {
    let chosen = this.main;
    if (chosen.run.nowNs !== timeNs) {
      if (!this.replay || this.replay.run.nowNs > timeNs)
        this.replay = new JournaledRun(chosen.run.recording());
      chosen = this.replay;
    }
    await this.jobs.advance('replaying', chosen, timeNs);
    return chosen;
  }

  /** Forgets what was simulated after that time. Every step stays. */
  async rewindTo(timeNs: number): Promise<void> {
    this.main = await this.replayedTo(timeNs);
    this.replay = undefined;
    this.hasUserStepsAhead = true;
  }

  /** While the past is played, its replay moves on a little each frame. */
  keepPace(timeNs: number): void {
    if (!this.replay || this.replay.run.nowNs >= timeNs) return;
    advanceWithin(this.replay.run, timeNs, performance.now() + REPLAY_REAL_MS_PER_FRAME);
  }

  /** Acting in the past starts a new future: what was done by hand later is gone, and the scenario's steps stay. */
  branchFrom(present: JournaledRun): void {
    if (present !== this.main || this.hasUserStepsAhead) {
      const planned = new Set(this.scenario.steps?.map((step) => JSON.stringify(step)));
      present.run.replan((step) => planned.has(JSON.stringify(step)));
    }
    this.hasUserStepsAhead = false;
    this.replay = undefined;
    this.main = present;
  }

  /** Replaces the steps that are still to come. */
  replan(steps: readonly Step[]): void {
    this.main.run.replan(() => false);
    this.main.run.plan(steps);
    this.replay = undefined;
  }

  setVariants(wanted: Variant[]): void {
    const { variants } = checkScenario({
      ...this.scenario,
      variants: wanted.length > 0 ? wanted : undefined,
    });
    this.origin = { ...this.origin, scenario: { ...this.scenario, variants } };
    this.main.run.scenario = { ...this.main.run.scenario, variants };
    this.replay = undefined;
  }
}
