import { flushSync } from 'react-dom';
import { createStore } from 'zustand';
import type { ShardingSetup } from '../../lab/lesson/schema.ts';
import type { Action } from '../../lab/scenario/action-schema.ts';
import type { Show } from '../../lab/scenario/schema.ts';
import { applyPatch, type Frame, type Kept, type Questions } from '../../worker/frame.ts';
import { LabHandle, WorkerGone } from '../../worker/handle.ts';

/** What the page holds of one lab: the last frame, and what the viewer has chosen. */
export interface LabState {
  frame: Frame | undefined;
  /** How far loading has got, until there is a frame. */
  loadedShare?: number;
  view: string;
  pane: 'log' | 'console';
  selected: string | undefined;
  /** The stage is drawn as this member believes things are. */
  seenBy: string | undefined;
  /** The message that is open in the inspector. */
  inspected: number | undefined;
  /** How a lesson has set up the Ring vs slots view. */
  sharding?: ShardingSetup;
  /** The variant that a lesson wants beside the scenario, in place of the first. */
  rival?: string;
  /** Large type, and little but the picture. */
  isPresenting?: boolean;
  /** Why the last thing tried did not work. */
  notice: string | undefined;
  /** What became of the run when its worker died. */
  rescue?: (typeof RESCUES)[number];
}

/** Enough to bring a run back to where it was. */
export interface KeptRun {
  kept: Kept;
  show: Show;
  isPlaying: boolean;
}

export interface OpenOptions {
  /** In place of the scenario's own. */
  show?: { at?: string; view?: string };
  isPaused?: boolean;
}

/** Tried in turn while workers die with nothing new asked of them. */
const RESCUES = ['restored', 'rewound', 'abandoned'] as const;
const MOST_SETTLING_ROUNDS = 4;
const NOTHING_CHOSEN = {
  selected: undefined,
  seenBy: undefined,
  inspected: undefined,
  notice: undefined,
  rescue: undefined,
};

/** Joins one worker to one store: it asks for a frame per display refresh while anything moves. */
export class LabController {
  readonly store = createStore<LabState>(() => ({
    frame: undefined,
    view: 'topology',
    pane: 'log',
    ...NOTHING_CHOSEN,
  }));
  readonly session: LabHandle['session'];
  private readonly handle: LabHandle;
  private deathsInARow = 0;
  private isWatched = true;
  private readonly questions: Questions = {};
  private readonly askerCounts = new Map<string, number>();
  private readonly holds = new Set<Promise<void>>();
  private pendingCalls = 0;
  private isLooping = false;
  private isStale = false;
  private wantedSeekMs: number | undefined;

  constructor(makeWorker: () => Worker) {
    this.handle = new LabHandle(makeWorker, (reason) => this.rescue(reason));
    this.session = this.handle.session;
  }

  get run(): KeptRun | undefined {
    const { frame } = this.store.getState();
    return frame && { kept: frame.kept, show: this.shown(), isPlaying: frame.playback.state === 'playing' };
  }

  /** Waits for a call to the worker, showing its progress, and then for its result to be on the page. */
  async drawn<T>(call: Promise<T>): Promise<T> {
    this.pendingCalls++;
    this.deathsInARow = 0;
    this.wake();
    try {
      return await call;
    } finally {
      this.pendingCalls--;
      await this.settle();
      this.wake();
    }
  }

  /** For a click, which has nobody to throw to. */
  attempt(call: Promise<unknown>): void {
    this.store.setState({ notice: undefined, rescue: undefined });
    this.drawn(call).catch((error: Error) => this.complain(error));
  }

  async load(scenario: unknown): Promise<void> {
    await this.drawn(this.session.load(scenario).then(() => this.store.setState(NOTHING_CHOSEN)));
  }

  /** As a visitor opens it: at the moment and in the view that it asks for, and playing unless it names a moment or is a lesson. */
  async open(source: unknown, { show: wishes, isPaused = false }: OpenOptions = {}): Promise<void> {
    const loading = this.session.load(source, wishes).then((show = {}) => {
      this.store.setState(({ view }) => ({
        ...NOTHING_CHOSEN,
        view: show.view ?? view,
        selected: show.selected,
      }));
      return show;
    });
    const { at } = await this.drawn(loading);
    if (at) await this.drawn(this.session.seek(at));
    const isLesson = this.store.getState().frame?.scenario.lesson !== undefined;
    if (!isPaused && !at && !isLesson) await this.drawn(this.session.play());
  }

  /** Replays a run that was kept, up to where it stood. */
  restore({ kept, show: { at = 0, view = 'topology', selected }, isPlaying }: KeptRun): Promise<void> {
    this.store.setState({ ...NOTHING_CHOSEN, view, selected });
    return this.drawn(this.session.restore(kept, at, isPlaying));
  }

  /** What is on screen, for a link or a file to open on. */
  shown(): Show {
    const { frame, view, selected } = this.store.getState();
    return { at: frame?.nowMs, view, selected };
  }

  /** While nobody can see it, it asks for no frames, so time stands still and the worker rests. */
  setWatched(isWatched: boolean): void {
    this.isWatched = isWatched;
    this.wake();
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
    this.isWatched = false;
    this.handle.close();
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

  /** Gives the run to a new worker. It is left paused, or it might walk straight into what killed the last. */
  private rescue(reason: string): void {
    const { run, deathsInARow } = this;
    const rescue = RESCUES[deathsInARow];
    if (!run) return this.store.setState({ notice: reason });
    if (rescue === 'abandoned') return this.store.setState({ ...NOTHING_CHOSEN, frame: undefined, rescue });
    const show = rescue === 'restored' ? run.show : {};
    this.restore({ ...run, show, isPlaying: false }).catch((error: Error) => this.complain(error));
    this.store.setState({ rescue });
    this.deathsInARow = deathsInARow + 1;
  }

  private complain(error: Error): void {
    if (error.message !== 'Cancelled' && !(error instanceof WorkerGone))
      this.store.setState({ notice: error.message });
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
    for (let lastMs: number | undefined; this.isWatched && this.isMoving();) {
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
      const patch = await this.session.frame(elapsedRealMs, this.questions);
      if (patch) commit(() => this.store.setState(({ frame }) => ({ frame: applyPatch(frame, patch) })));
      else this.store.setState({ loadedShare: await this.session.loadedShare() });
    } catch (error) {
      this.complain(error as Error);
    }
  }
}
