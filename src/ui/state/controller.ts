import { flushSync } from 'react-dom';
import { createStore } from 'zustand';
import type { Action } from '../../lab/scenario/action-schema.ts';
import { applyPatch, type Frame, type Questions } from '../../worker/frame.ts';
import { type LabHandle, openLab } from '../../worker/handle.ts';

/** What the page holds of one lab: the last frame, and what the viewer has chosen. */
export interface LabState {
  frame: Frame | undefined;
  view: string;
  pane: 'log' | 'console';
  selected: string | undefined;
  /** The stage is drawn as this member believes things are. */
  seenBy: string | undefined;
  /** The message that is open in the inspector. */
  inspected: number | undefined;
  /** Why the last thing tried did not work. */
  notice: string | undefined;
}

const NOTHING_CHOSEN = { selected: undefined, seenBy: undefined, inspected: undefined, notice: undefined };

/** Joins one worker to one store: it asks for a frame per display refresh while anything moves. */
export class LabController {
  readonly store = createStore<LabState>(() => ({
    frame: undefined,
    view: 'topology',
    pane: 'log',
    ...NOTHING_CHOSEN,
  }));
  readonly session: LabHandle['session'];
  private readonly handle = openLab();
  private readonly questions: Questions = {};
  private readonly askerCounts = new Map<string, number>();
  private pendingCalls = 0;
  private isLooping = false;
  private isStale = false;
  private wantedSeekMs: number | undefined;

  constructor() {
    this.session = this.handle.session;
    this.handle.onFailure((notice) => this.store.setState({ notice }));
  }

  /** Waits for a call to the worker, showing its progress, and then for its result to be on the page. */
  async drawn<T>(call: Promise<T>): Promise<T> {
    this.pendingCalls++;
    this.wake();
    try {
      return await call;
    } finally {
      this.pendingCalls--;
      await this.fetchFrame(0, flushSync);
      this.wake();
    }
  }

  /** For a click, which has nobody to throw to. */
  attempt(call: Promise<unknown>): void {
    this.store.setState({ notice: undefined });
    this.drawn(call).catch(
      ({ message }: Error) => message !== 'Cancelled' && this.store.setState({ notice: message }),
    );
  }

  async load(scenario: unknown): Promise<void> {
    await this.drawn(this.session.load(scenario).then(() => this.store.setState(NOTHING_CHOSEN)));
  }

  /** The same scenario from time 0, without what was done by hand. */
  async restart(): Promise<void> {
    this.store.setState(NOTHING_CHOSEN);
    await this.session.restart();
  }

  act(...actions: Action[]): void {
    this.attempt(Promise.all(actions.map((action) => this.session.do(action))));
  }

  /** While one seek is under way, only the latest of those that follow is kept. */
  scrubTo(ms: number): void {
    const isSeeking = this.wantedSeekMs !== undefined;
    this.wantedSeekMs = ms;
    if (!isSeeking) this.attempt(this.seekLatest());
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

  close(): void {
    this.handle.close();
  }

  private async seekLatest(): Promise<void> {
    try {
      await this.session.pause();
      for (let doneMs; doneMs !== this.wantedSeekMs;)
        await this.session.seek((doneMs = this.wantedSeekMs) ?? 0);
    } finally {
      this.wantedSeekMs = undefined;
    }
  }

  private wake(): void {
    this.isStale = true;
    if (!this.isLooping) void this.loop();
  }

  private async loop(): Promise<void> {
    this.isLooping = true;
    for (let lastMs: number | undefined; this.isMoving();) {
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
    const patch = await this.session.frame(elapsedRealMs, this.questions);
    if (patch) commit(() => this.store.setState(({ frame }) => ({ frame: applyPatch(frame, patch) })));
  }
}
