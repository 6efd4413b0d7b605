import { msToNs, nsToMs } from '../sim/time.ts';
import { refuse } from '../lab/scenario/problems.ts';
import { CodeGuard } from './code-guard.ts';
import { Framer } from './framer.ts';
import { Jobs } from './jobs.ts';
import type { JournaledRun } from './journaled-run.ts';
import type { LoadedScenario } from './loaded-scenario.ts';
import type { ShownRun } from './pace.ts';
import { Player } from './player.ts';
import { VariantRuns } from './variant-runs.ts';

/** What the page's calls share: the loaded scenario, the playhead, and the queue in which they take turns. */
export class WorkerState {
  current: LoadedScenario | undefined;
  readonly player = new Player();
  readonly jobs = new Jobs(() => this.player.send('fault'));
  readonly code = new CodeGuard();
  readonly framer = new Framer();
  readonly variants = new VariantRuns(this.jobs);
  /** The variant that the page draws beside the run. It has frames of its own, which start afresh with a new `key`. */
  beside: { variant: string; key: string; framer: Framer } | undefined;
  /** How many of the page's edits have taken effect or been refused. */
  settledEdits = 0;
  private askedEdits = 0;

  get loaded(): LoadedScenario {
    return this.current ?? refuse('no scenario is loaded');
  }

  get playheadNs(): number {
    return msToNs(this.player.nowMs);
  }

  get mainRun(): ShownRun {
    return { journaled: this.loaded.main, probes: this.framer.probesAsked };
  }

  get shownRuns(): ShownRun[] {
    const { mainRun, besideRun } = this;
    return besideRun ? [mainRun, besideRun] : [mainRun];
  }

  /** The variant that is drawn beside the run, if it can go on from the playhead. */
  get besideRun(): ShownRun | undefined {
    const { beside } = this;
    const journaled = beside && this.variants.of(this.loaded.main, beside)?.loaded.main;
    if (!beside || !journaled?.run.hasReached(this.playheadNs) || journaled.run.overload) return undefined;
    return { journaled, probes: beside.framer.probesAsked };
  }

  runAtPlayhead(): Promise<JournaledRun> {
    return this.loaded.replayedTo(this.playheadNs);
  }

  async moveTo(targetNs: number): Promise<void> {
    const { main } = this.loaded;
    try {
      if (targetNs > main.run.nowNs) await this.jobs.advance('advancing', main, targetNs);
    } finally {
      this.player.nowMs = Math.min(nsToMs(targetNs), main.endMs);
    }
  }

  /** Gives the variants that are on the screen all that has been done. */
  followVariants(): void {
    const { beside } = this;
    const asked = this.framer.variantsAsked;
    if (beside) asked.set(beside.variant, beside.framer.needsRun);
    this.variants.follow(this.loaded, asked, beside?.variant);
  }

  /** Time stands still for a call, and it ends with every variant at the playhead. */
  call<T>(job: () => T | Promise<T>, givesWay = false): Promise<T> {
    return this.jobs.queue(async () => {
      const result = await job();
      if (!this.current || this.jobs.fault !== undefined) return result;
      this.followVariants();
      await this.variants.catchUp(this.playheadNs);
      return result;
    }, givesWay);
  }

  /** A call that is one of `EDITS`. If it goes on after it has changed the recording, it must `settle` at that instant. */
  edit<T>(job: (settle: () => void) => Promise<T>): Promise<T> {
    const number = ++this.askedEdits;
    const settle = (): void => void (this.settledEdits = number);
    return this.call(() => job(settle).finally(settle));
  }
}
