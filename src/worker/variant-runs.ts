import { advanceWithin } from './advance.ts';
import { Follower } from './follower.ts';
import type { Jobs } from './jobs.ts';
import type { JournaledRun } from './journaled-run.ts';
import type { LoadedScenario } from './loaded-scenario.ts';

/** Longer than this, and catching up is a job with a progress bar. */
const REAL_MS_PER_FRAME = 50;

interface Wanted {
  follower: Follower;
  /** Its world is needed at the playhead, and not just its journal. */
  needsRun: boolean;
  /** The page can say that it has run into a limit, so the main run need not stop with it. */
  mayStopAlone: boolean;
}

/** The scenario's variants. Each follows the leading run up to the playhead, but only while a view asks about it. */
export class VariantRuns {
  private leader: JournaledRun | undefined;
  /** By the whole variant, as its settings may change under one name. */
  private readonly kept = new Map<string, Follower>();
  private wanted = new Map<string, Wanted>();

  constructor(private readonly jobs: Jobs) {}

  /** `asked` says of each variant's name whether its world is needed. */
  follow(
    { main: leader, origin }: LoadedScenario,
    asked: ReadonlyMap<string, boolean>,
    beside: string | undefined,
  ): void {
    if (leader !== this.leader) this.kept.clear();
    this.leader = leader;
    const variants = new Map(leader.run.scenario.variants?.map((each) => [JSON.stringify(each), each]));
    for (const key of this.kept.keys()) if (!variants.has(key)) this.kept.delete(key);
    this.wanted = new Map();
    for (const [key, variant] of variants) {
      const needsRun = asked.get(variant.name);
      if (needsRun === undefined) continue;
      const follower = this.kept.get(key) ?? new Follower(this.jobs, leader, origin.id, variant);
      follower.follow();
      this.kept.set(key, follower);
      this.wanted.set(variant.name, { follower, needsRun, mayStopAlone: variant.name === beside });
    }
  }

  /** By the variant's JSON. Undefined if it has yet to be given the latest of that run, as while a call is under way. */
  of(leader: JournaledRun, { key }: { key: string }): Follower | undefined {
    const follower = this.kept.get(key);
    return leader === this.leader && follower?.planCount === leader.run.unplannedCount ? follower : undefined;
  }

  /** Undefined while it has yet to get there. */
  at(name: string, playheadNs: number): Follower | undefined {
    const follower = this.wanted.get(name)?.follower;
    return follower?.loaded.main.run.hasReached(playheadNs) ? follower : undefined;
  }

  /** Does a frame's worth of catching up, and says whether that was enough. */
  keepPace(playheadNs: number): boolean {
    const deadlineMs = performance.now() + REAL_MS_PER_FRAME;
    return [...this.wanted.values()].every((wanted) => {
      const { loaded } = wanted.follower;
      const { run } = loaded.main;
      if (!run.hasReached(playheadNs)) {
        const hasStopped = (): boolean => this.hasStoppedAlone(wanted);
        return hasStopped() || advanceWithin(run, playheadNs, deadlineMs, hasStopped);
      }
      if (!wanted.needsRun) return true;
      loaded.keepPace(playheadNs);
      return loaded.standingAt(playheadNs) !== undefined;
    });
  }

  async catchUp(playheadNs: number): Promise<void> {
    for (const wanted of this.wanted.values()) {
      const { loaded } = wanted.follower;
      const { run } = loaded.main;
      const isDone = (): boolean => this.hasStoppedAlone(wanted);
      if (run.hasReached(playheadNs)) {
        if (wanted.needsRun) await loaded.replayedTo(playheadNs);
      } else if (!isDone()) {
        await this.jobs.advance('replaying', loaded.main, playheadNs).catch((error: unknown) => {
          if (!isDone()) throw error;
        });
      }
    }
  }

  private hasStoppedAlone({ follower, mayStopAlone }: Wanted): boolean {
    return mayStopAlone && follower.loaded.main.run.overload !== undefined;
  }
}
