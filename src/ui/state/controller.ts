import { createStore } from 'zustand';
import type { Action } from '../../lab/scenario/action-schema.ts';
import type { Show } from '../../lab/scenario/schema.ts';
import { type Kept } from '../../worker/frame.ts';
import { type Edit, LabHandle, WorkerGone } from '../../worker/handle.ts';
import { Consent } from '../code/consent.ts';
import { KeptValues } from '../storage/kept-values.ts';
import { FrameLoop } from './frame-loop.ts';
import type { LabState } from './lab-state.ts';
import { WorkerPool } from './worker-pool.ts';
import { CANCELLED } from './cancelled.ts';

/** Enough to bring a run back to where it was. */
export interface KeptRun {
  kept: Kept;
  show: Show;
  /** How far it had been simulated, if that is past the playhead. */
  endMs?: number;
  isPlaying: boolean;
}

export interface OpenOptions {
  /** In place of the scenario's own. */
  show?: { at?: string; view?: string };
  isPaused?: boolean;
}

/** Tried in turn while workers die with nothing new asked of them. */
const RESCUES = ['restored', 'rewound', 'abandoned'] as const;
const NOTHING_CHOSEN = {
  selected: undefined,
  seenBy: undefined,
  inspected: undefined,
  notice: undefined,
  rescue: undefined,
};

/** Joins one worker to one store, and is what views act through. */
export class LabController {
  readonly store = createStore<LabState>(() => ({
    frame: undefined,
    pendingEdits: [],
    view: 'topology',
    pane: 'log',
    ...NOTHING_CHOSEN,
  }));
  readonly session: LabHandle['session'];
  readonly frames: FrameLoop;
  readonly pool: WorkerPool;
  /** What the views keep of their own. */
  readonly kept = new KeptValues();
  /** Set by a page that has an address bar. A widget has none. */
  navigate: ((address: string) => void) | undefined;
  private readonly handle: LabHandle;
  private deathsInARow = 0;
  private leftCount = 0;
  private wantedSeekMs: number | undefined;
  /** The run that is being replayed. Its frames show how far the replay has got, and not where the user is. */
  private restoring: KeptRun | undefined;

  constructor(
    private readonly makeWorker: () => Worker,
    readonly consent = new Consent(),
  ) {
    const codeOf = (source: unknown): Promise<string[]> => this.session.codeOf(source);
    this.pool = new WorkerPool(makeWorker, consent, codeOf);
    this.handle = new LabHandle(makeWorker, {
      onDeath: (reason) => this.rescue(reason),
      onStall: (code) => this.goOnWithout(code),
      onEdit: () => this.store.setState({ pendingEdits: this.handle.editsAfter() }),
      askAboutCode: (pieces) => consent.permit(pieces, this, codeOf),
    });
    this.session = this.handle.session;
    this.frames = new FrameLoop(this.handle, this.store, (error) => this.complain(error));
  }

  get run(): KeptRun | undefined {
    const { frame } = this.store.getState();
    if (!frame) return undefined;
    const isPlaying = this.destination?.isPlaying ?? frame.playback.state === 'playing';
    return { kept: frame.kept, show: this.shown(), isPlaying };
  }

  /** The run that is being replayed, once the frames are of that run. */
  private get destination(): KeptRun | undefined {
    return this.restoring?.kept.id === this.store.getState().frame?.kept.id ? this.restoring : undefined;
  }

  /** A second lab, with a worker of its own. */
  another(): LabController {
    return new LabController(this.makeWorker, this.consent);
  }

  /** Waits for a call to the worker, showing its progress, and then for its result to be on the page. */
  drawn<T>(call: Promise<T>): Promise<T> {
    this.deathsInARow = 0;
    return this.frames.drawn(call);
  }

  /** Like `drawn`, for a call that nobody awaits, such as a click's. If it fails, the caption says why. */
  attempt(call: Promise<unknown>): void {
    this.store.setState({ notice: undefined, rescue: undefined });
    this.drawn(call).catch((error: Error) => this.complain(error));
  }

  async load(scenario: unknown): Promise<void> {
    await this.drawn(
      this.session
        .load(scenario)
        .then(() => this.store.setState({ ...NOTHING_CHOSEN, beside: undefined, isOpening: false })),
    );
  }

  /** As a visitor opens it: at the moment and in the view that it asks for, and playing unless it names a moment or is a lesson or a challenge. */
  async open(source: unknown, { show: wishes, isPaused = false }: OpenOptions = {}): Promise<void> {
    const { leftCount } = this;
    const isStillHere = (): boolean => this.leftCount === leftCount;
    const loading = this.session.load(source, wishes).then((show = {}) => {
      this.store.setState(({ view, hasDetails }) => ({
        ...NOTHING_CHOSEN,
        hasDetails: show.details ?? hasDetails,
        view: show.view ?? view,
        selected: show.selected,
        beside: show.beside,
      }));
      return show;
    });
    const { at } = await this.drawn(loading);
    if (at && isStillHere()) await this.drawn(this.session.seek(at));
    const { lesson, challenge } = this.store.getState().frame?.scenario ?? {};
    if (!isPaused && !at && !lesson && !challenge && isStillHere()) await this.drawn(this.session.play());
  }

  /** Goes to the preset at an address such as `cache/avalanche`, which has a run of its own. A widget opens `source` in place. */
  openPreset(address: string, source: () => unknown): void {
    this.consent.vouchFor(source);
    if (this.navigate) this.navigate(address);
    else this.attempt(Promise.resolve(source()).then((scenario) => this.open(scenario)));
  }

  /** Replays a run that was kept, up to where it stood. */
  restore(run: KeptRun): Promise<void> {
    const { kept, show, endMs, isPlaying } = (this.restoring = run);
    const { at = 0, view = 'topology', selected, details, beside } = show;
    this.store.setState(({ hasDetails }) => ({
      ...NOTHING_CHOSEN,
      view,
      selected,
      beside,
      hasDetails: details ?? hasDetails,
    }));
    return this.drawn(this.session.restore(kept, at, isPlaying, endMs)).finally(() => {
      if (this.restoring === run) this.restoring = undefined;
    });
  }

  /** Asks again for what was on its way when the run was left. */
  async redo(edits: readonly Edit[]): Promise<void> {
    const calls = edits.map(({ method, args }) =>
      (this.session[method] as (...all: unknown[]) => Promise<unknown>)(...args),
    );
    await this.drawn(Promise.allSettled(calls));
  }

  /** Stops the run and hides it, as the page goes to another address. */
  leave(): void {
    this.leftCount++;
    this.consent.withdraw(this);
    this.store.setState({ ...NOTHING_CHOSEN, isOpening: true });
    // Either rejects only if the worker has died, and then there is nothing left to stop.
    if (this.handle.isAlive) void Promise.allSettled([this.session.abandon(), this.session.pause()]);
  }

  /** Shows the page that has been opened, and waits until it is drawn. */
  reveal(): Promise<void> {
    return this.drawn(Promise.resolve(this.store.setState({ isOpening: false })));
  }

  /** What is on screen, for a link or a file to open on. */
  shown(): Show {
    const { frame, view, selected, hasDetails, beside } = this.store.getState();
    return { at: this.destination?.show.at ?? frame?.nowMs, view, selected, details: hasDetails, beside };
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

  close(): void {
    this.frames.setWatched(false);
    this.consent.withdraw(this);
    this.handle.close();
    this.pool.close();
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

  /** Replays the run in a new worker, which does not start that code. */
  private goOnWithout(code: string): void {
    this.consent.noteStall(code);
    const { run } = this;
    if (run && !this.store.getState().isOpening)
      this.restore(run).catch((error: Error) => this.complain(error));
  }

  private complain(error: Error): void {
    if (error.message !== CANCELLED && !(error instanceof WorkerGone))
      this.store.setState({ notice: error.message });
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
}
