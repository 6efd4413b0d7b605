import { nsToMs } from '../sim/time.ts';
import { History } from '../lab/history/history.ts';
import { RECORDERS } from '../lab/probes/probes.ts';
import { Run } from '../lab/run.ts';
import type { Scenario } from '../lab/scenario/schema.ts';

/** Between looks at the real clock. */
const EVENTS_PER_SLICE = 500;
const REAL_MS_BETWEEN_BREATHS = 20;

let takeCount = 0;

export class Cancelled extends Error {}

/** A run and its journal. */
export class Take {
  readonly id = ++takeCount;
  readonly run: Run;
  readonly history: History;

  constructor(scenario: Scenario) {
    this.run = new Run(scenario);
    this.history = new History(this.run, RECORDERS);
  }

  get endMs(): number {
    return nsToMs(this.run.nowNs);
  }

  /** Runs towards that time until the real deadline, or until `shouldStop` after an interruption. */
  advanceWithin(untilNs: number, realDeadlineMs: number, shouldStop?: () => boolean): boolean {
    const { run } = this;
    while (!run.tryAdvanceTo(untilNs, EVENTS_PER_SLICE)) {
      if (run.scheduler.heldBy || shouldStop?.() || performance.now() > realDeadlineMs) return false;
    }
    return true;
  }

  /** Runs all the way or until `isDone`, letting the worker answer the page meanwhile. `onProgress` may throw to give up. */
  async advanceTo(
    untilNs: number,
    onProgress: (share: number) => void,
    isDone?: () => boolean,
  ): Promise<void> {
    const fromNs = this.run.nowNs;
    const goalNs = (): number => (isDone?.() ? this.run.nowNs : untilNs);
    while (!this.advanceWithin(goalNs(), performance.now() + REAL_MS_BETWEEN_BREATHS, isDone)) {
      await (this.run.scheduler.heldBy ?? breathe());
      onProgress((this.run.nowNs - fromNs) / (untilNs - fromNs || 1));
    }
  }
}

/** Lets queued messages in. Unlike a timer, this is neither clamped nor throttled in a hidden tab. */
function breathe(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = () => (port1.close(), resolve());
    port2.postMessage(undefined);
  });
}
