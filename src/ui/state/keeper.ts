import type { Show } from '../../lab/scenario/schema.ts';
import type { Kept } from '../../worker/session.ts';
import type { LabController } from './controller.ts';

/** Enough to bring a run back to where it was. */
export interface KeptRun extends Kept {
  show: Show;
  isPlaying: boolean;
}

/** Holds the page's own copy of what has been done, for when the worker or the page is gone. */
export class Keeper {
  private kept: Kept | undefined;
  private lastTaken: string | undefined;

  constructor(private readonly controller: LabController) {
    controller.store.subscribe(({ frame }, { frame: before }) => {
      if (frame?.runId === before?.runId && frame?.actionCount === before?.actionCount) return;
      void controller.session.kept().then((kept) => (this.kept = kept));
    });
  }

  get run(): KeptRun | undefined {
    const isPlaying = this.controller.store.getState().frame?.playback.state === 'playing';
    return this.kept && { ...this.kept, show: this.controller.shown(), isPlaying };
  }

  /** Hands it over once, so that a run which kills every worker is not tried for ever. */
  takeRun(): KeptRun | undefined {
    const { run } = this;
    const isRepeat = JSON.stringify(this.kept) === this.lastTaken;
    this.lastTaken = JSON.stringify(this.kept);
    return isRepeat ? undefined : run;
  }
}
