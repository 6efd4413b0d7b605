import { checkScenario } from '../lab/scenario/check.ts';
import type { Scenario } from '../lab/scenario/schema.ts';
import type { Variant } from '../lab/scenario/variants.ts';
import { advanceWithin } from './advance.ts';
import type { Jobs } from './jobs.ts';
import { Take } from './take.ts';

const REPLAY_REAL_MS_PER_FRAME = 8;

/** The run of one loaded scenario, and a second run of it for when the past itself is needed and not just its journal. */
export class Takes {
  private replay: Take | undefined;

  constructor(
    private readonly jobs: Jobs,
    public main: Take,
    /** As it was loaded, without what has been done by hand. */
    public scenario: Scenario,
  ) {}

  /** The one that stands at that time already, if either does. */
  standingAt(timeNs: number): Take | undefined {
    return [this.main, this.replay].find((take) => take?.run.nowNs === timeNs);
  }

  async replayedTo(timeNs: number): Promise<Take> {
    let take = this.main;
    if (take.run.nowNs !== timeNs) {
      if (!this.replay || this.replay.run.nowNs > timeNs) this.replay = new Take(take.run.recording());
      take = this.replay;
    }
    await this.jobs.advance('replaying', take, timeNs);
    return take;
  }

  /** While the past is played, its replay moves on a little each frame. */
  keepPace(timeNs: number): void {
    if (!this.replay || this.replay.run.nowNs >= timeNs) return;
    advanceWithin(this.replay.run, timeNs, performance.now() + REPLAY_REAL_MS_PER_FRAME);
  }

  /** Acting in the past starts a new future: what was done by hand later is gone, and the scenario's steps stay. */
  adopt(take: Take): Take {
    if (take !== this.main) {
      const planned = new Set(this.scenario.steps?.map((step) => JSON.stringify(step)));
      take.run.replan((step) => planned.has(JSON.stringify(step)));
    }
    this.replay = undefined;
    return (this.main = take);
  }

  setVariants(wanted: Variant[]): void {
    const { variants } = checkScenario({ ...this.scenario, variants: wanted });
    this.scenario = { ...this.scenario, variants };
    this.main.run.scenario = { ...this.main.run.scenario, variants };
    this.replay = undefined;
  }
}
