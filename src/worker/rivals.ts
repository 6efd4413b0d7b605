import { checkVariant } from '../lab/scenario/check.ts';
import { sharedWith } from '../lab/scenario/variants.ts';
import { advanceWithin } from './advance.ts';
import { Take } from './take.ts';

/** Longer than this, and catching up is a job with a progress bar. */
const REAL_MS_PER_FRAME = 50;

interface Rival {
  take: Take;
  /** How many of the leader's actions it has been given. */
  sharedCount: number;
  /** The last instant that it has run to the end of. */
  reachedNs: number;
}

/**
 * The scenario's variants. Each follows the leading run: it is given every action that the leader
 * has applied, and it is run up to the playhead, but only while a view asks about it.
 */
export class Rivals {
  private leader: Take | undefined;
  /** By the whole variant, as its settings may change under one name. */
  private readonly kept = new Map<string, Rival>();
  private wanted = new Map<string, Rival>();

  follow(leader: Take, names: ReadonlySet<string | undefined>): void {
    const { scenario, applied } = leader.run;
    if (leader !== this.leader) this.kept.clear();
    this.leader = leader;
    const variants = new Map(scenario.variants?.map((variant) => [JSON.stringify(variant), variant]));
    for (const key of this.kept.keys()) if (!variants.has(key)) this.kept.delete(key);
    this.wanted = new Map();
    for (const [key, variant] of variants) {
      if (!names.has(variant.name)) continue;
      const rival = this.kept.get(key) ?? {
        take: new Take(checkVariant(scenario, variant)),
        sharedCount: 0,
        reachedNs: -1,
      };
      if (rival.sharedCount < applied.length)
        rival.take.run.plan(sharedWith(variant, applied.slice(rival.sharedCount)));
      rival.sharedCount = applied.length;
      this.kept.set(key, rival);
      this.wanted.set(variant.name, rival);
    }
  }

  /** Undefined while it has yet to get there. */
  at(name: string, playheadNs: number): Take | undefined {
    const rival = this.wanted.get(name);
    return rival && rival.reachedNs >= playheadNs ? rival.take : undefined;
  }

  /** Does a frame's worth of catching up, and says whether that was enough. */
  keepPace(playheadNs: number): boolean {
    const deadlineMs = performance.now() + REAL_MS_PER_FRAME;
    return this.dueBy(playheadNs).every((rival) => {
      const isThere = advanceWithin(rival.take.run, playheadNs, deadlineMs);
      if (isThere) rival.reachedNs = playheadNs;
      return isThere;
    });
  }

  async catchUp(playheadNs: number, advance: (take: Take) => Promise<void>): Promise<void> {
    for (const rival of this.dueBy(playheadNs)) {
      await advance(rival.take);
      rival.reachedNs = playheadNs;
    }
  }

  /** One that stands at the playhead may still have an action to apply there. */
  private dueBy(playheadNs: number): Rival[] {
    return [...this.wanted.values()].filter(({ take }) => take.run.nowNs <= playheadNs);
  }
}
