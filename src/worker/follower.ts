import { msToNs } from '../sim/time.ts';
import type { Step } from '../lab/scenario/action-schema.ts';
import { checkVariant } from '../lab/scenario/check.ts';
import type { Scenario } from '../lab/scenario/schema.ts';
import { isSameStep, sharedWith, type Variant, withSteps } from '../lab/scenario/variants.ts';
import type { Jobs } from './jobs.ts';
import { JournaledRun } from './journaled-run.ts';
import { LoadedScenario } from './loaded-scenario.ts';

/** The run of one variant. It is given the leading run's steps, those still to come too, as it may do one earlier. */
export class Follower {
  loaded: LoadedScenario;
  /** How many actions had been done by hand in the leading run when it was last given its steps. */
  planCount: number;
  /** The variant as a scenario, with only its own steps. */
  private readonly scenario: Scenario;
  private steps: readonly Step[];

  constructor(
    private readonly jobs: Jobs,
    private readonly leader: JournaledRun,
    /** That of the leader's origin, as what a view keeps about a run holds for its variants too. */
    private readonly originId: string,
    private readonly variant: Variant,
  ) {
    this.scenario = checkVariant(leader.run.scenario, variant);
    this.planCount = leader.run.unplannedCount;
    this.steps = this.wantedSteps();
    this.loaded = this.begin();
  }

  /** Takes on what has been done by hand since. If that changes its past, it starts again. */
  follow(): void {
    if (this.planCount === this.leader.run.unplannedCount) return;
    const { run } = this.loaded.main;
    const [before, wanted] = [this.steps, this.wantedSteps()];
    const doneCount = before.length - run.pendingSteps.length;
    const toCome = wanted.slice(doneCount);
    const isPastKept =
      wanted.length >= doneCount &&
      wanted.slice(0, doneCount).every((step, index) => isSameStep(step, before[index])) &&
      toCome.every(({ at }) => msToNs(at) >= run.nowNs);
    this.planCount = this.leader.run.unplannedCount;
    this.steps = wanted;
    if (isPastKept) this.loaded.replan(toCome);
    else this.loaded = this.begin();
  }

  private wantedSteps(): Step[] {
    return withSteps(this.scenario, sharedWith(this.variant, this.leader.run.recording().steps)).steps ?? [];
  }

  private begin(): LoadedScenario {
    const scenario = { ...this.scenario, steps: [...this.steps] };
    return new LoadedScenario(this.jobs, new JournaledRun(scenario), { id: this.originId, scenario });
  }
}
