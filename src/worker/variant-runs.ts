import { checkVariant } from '../lab/scenario/check.ts';
import { sharedWith } from '../lab/scenario/variants.ts';
import { advanceWithin } from './advance.ts';
import { JournaledRun } from './journaled-run.ts';

/** Longer than this, and catching up is a job with a progress bar. */
const REAL_MS_PER_FRAME = 50;

interface Follower {
  journaled: JournaledRun;
  /** How many of the leader's actions it has been given. */
  sharedCount: number;
  /** The last instant that it has run to the end of. */
  reachedNs: number;
}

/**
 * The scenario's variants. Each follows the leading run: it is given every action that the leader
 * has applied, and it is run up to the playhead, but only while a view asks about it.
 */
export class VariantRuns {
  private leader: JournaledRun | undefined;
  /** By the whole variant, as its settings may change under one name. */
  private readonly kept = new Map<string, Follower>();
  private wanted = new Map<string, Follower>();

  follow(leader: JournaledRun, names: ReadonlySet<string | undefined>): void {
    const { scenario, applied } = leader.run;
    if (leader !== this.leader) this.kept.clear();
    this.leader = leader;
    const variants = new Map(scenario.variants?.map((variant) => [JSON.stringify(variant), variant]));
    for (const key of this.kept.keys()) if (!variants.has(key)) this.kept.delete(key);
    this.wanted = new Map();
    for (const [key, variant] of variants) {
      if (!names.has(variant.name)) continue;
      const follower = this.kept.get(key) ?? {
        journaled: new JournaledRun(checkVariant(scenario, variant)),
        sharedCount: 0,
        reachedNs: -1,
      };
      if (follower.sharedCount < applied.length)
        follower.journaled.run.plan(sharedWith(variant, applied.slice(follower.sharedCount)));
      follower.sharedCount = applied.length;
      this.kept.set(key, follower);
      this.wanted.set(variant.name, follower);
    }
  }

  /** Undefined while it has yet to get there. */
  at(name: string, playheadNs: number): JournaledRun | undefined {
    const follower = this.wanted.get(name);
    return follower && follower.reachedNs >= playheadNs ? follower.journaled : undefined;
  }

  /** Does a frame's worth of catching up, and says whether that was enough. */
  keepPace(playheadNs: number): boolean {
    const deadlineMs = performance.now() + REAL_MS_PER_FRAME;
    return this.dueBy(playheadNs).every((follower) => {
      const isThere = advanceWithin(follower.journaled.run, playheadNs, deadlineMs);
      if (isThere) follower.reachedNs = playheadNs;
      return isThere;
    });
  }

  async catchUp(playheadNs: number, advance: (journaled: JournaledRun) => Promise<void>): Promise<void> {
    for (const follower of this.dueBy(playheadNs)) {
      await advance(follower.journaled);
      follower.reachedNs = playheadNs;
    }
  }

  /** One that stands at the playhead may still have an action to apply there. */
  private dueBy(playheadNs: number): Follower[] {
    return [...this.wanted.values()].filter(({ journaled }) => journaled.run.nowNs <= playheadNs);
  }
}
