import { flushSync } from 'react-dom';
import type { StoreApi } from 'zustand';
import { applyPatch, type Questions } from '../../worker/frame.ts';
import type { LabHandle } from '../../worker/handle.ts';
import type { LabState } from './lab-state.ts';

const MOST_SETTLING_ROUNDS = 4;
/** While only a progress bar moves, more frames would just take CPU from the work. */
const PROGRESS_STEP_MS = 50;

/** Asks the worker for a frame per display refresh while anything moves, with the questions of the open views. */
export class FrameLoop {
  private isWatched = true;
  private readonly questions: Questions = {};
  private readonly askerCounts = new Map<string, number>();
  private readonly holds = new Set<Promise<void>>();
  private pendingCalls = 0;
  private isLooping = false;
  private isStale = false;

  constructor(
    private readonly handle: LabHandle,
    private readonly store: StoreApi<LabState>,
    private readonly onError: (error: Error) => void,
  ) {}

  async drawn<T>(call: Promise<T>): Promise<T> {
    this.pendingCalls++;
    this.wake();
    try {
      return await call;
    } finally {
      this.pendingCalls--;
      await this.settle();
      this.wake();
    }
  }

  /** While nobody can see it, it asks for no frames, so time stands still and the worker rests. */
  setWatched(isWatched: boolean): void {
    this.isWatched = isWatched;
    this.wake();
  }

  /** Keeps a question in every frame until the returned function is called. */
  ask(key: string, question: Questions[string]): () => void {
    this.questions[key] = question;
    this.askerCounts.set(key, (this.askerCounts.get(key) ?? 0) + 1);
    this.wake();
    return () => {
      const left = (this.askerCounts.get(key) ?? 1) - 1;
      this.askerCounts.set(key, left);
      if (left > 0) return;
      this.askerCounts.delete(key);
      delete this.questions[key];
    };
  }

  /** Until the returned function is called, the picture does not count as drawn. */
  holdDrawing(): () => void {
    let release = (): void => {};
    const hold = new Promise<void>((resolve) => (release = resolve));
    this.holds.add(hold);
    return () => {
      this.holds.delete(hold);
      release();
    };
  }

  /** A frame can bring up a view, whose code must load and whose questions need another frame. */
  private async settle(): Promise<void> {
    for (let round = 0; round < MOST_SETTLING_ROUNDS; round++) {
      await this.fetchFrame(0, flushSync);
      const { answers = {}, isReplayDue } = this.store.getState().frame ?? {};
      const isAnswered = isReplayDue === true || Object.keys(this.questions).every((key) => key in answers);
      if (this.holds.size === 0 && isAnswered) return;
      await Promise.all(this.holds);
    }
  }

  private wake(): void {
    this.isStale = true;
    if (!this.isLooping) void this.loop();
  }

  private async loop(): Promise<void> {
    this.isLooping = true;
    for (let lastMs: number | undefined; this.isWatched && this.isMoving();) {
      const { frame } = this.store.getState();
      if (!frame || frame.playback.job) await new Promise((resolve) => setTimeout(resolve, PROGRESS_STEP_MS));
      const nowMs = await new Promise<number>(requestAnimationFrame);
      this.isStale = false;
      await this.fetchFrame(nowMs - (lastMs ?? nowMs));
      lastMs = nowMs;
    }
    this.isLooping = false;
  }

  private isMoving(): boolean {
    const { frame } = this.store.getState();
    const isAwaited = frame?.isReplayDue === true || frame?.playback.job !== undefined;
    return this.isStale || this.pendingCalls > 0 || frame?.playback.state === 'playing' || isAwaited;
  }

  private async fetchFrame(
    elapsedRealMs: number,
    commit = (update: () => void): void => update(),
  ): Promise<void> {
    if (!this.handle.isAlive) return;
    try {
      const patch = await this.handle.session.frame(elapsedRealMs, this.questions);
      if (patch)
        commit(() =>
          this.store.setState(({ frame }) => ({
            frame: applyPatch(frame, patch),
            pendingEdits: this.handle.editsAfter(patch.settledEdits),
          })),
        );
      else this.store.setState({ loadedShare: await this.handle.session.loadedShare() });
    } catch (error) {
      this.onError(error as Error);
    }
  }
}
