import { proxy, type Remote, wrap } from 'comlink';
import type { AskPage } from './code-guard.ts';
import type { Exposed } from './expose-lab.ts';
import { watchForStalls } from './watchdog.ts';
import type { WorkerLab } from './worker-lab.ts';

/** What a call rejects with when its worker ends before it has answered. */
export class WorkerGone extends Error {}

type Methods = Record<string, (...args: unknown[]) => Promise<unknown>>;

/** The calls by which a user changes the recording. The worker counts them, and each frame says how many it shows. */
export const EDITS = [
  'load',
  'restart',
  'setVariants',
  'setWhatIf',
  'adoptVariant',
  'do',
  'type',
  'followSuggestion',
  'seekCaption',
  'rebuild',
] as const;

export interface Edit {
  method: (typeof EDITS)[number];
  args: unknown[];
}

interface Call {
  method: string;
  args: unknown[];
  /** Set if it changes the recording. */
  edit?: Edit;
  resolve: (result: unknown) => void;
  reject: (error: Error) => void;
}

/** What the handle tells and asks the page. */
export interface LabOwner {
  onDeath?(reason: string): void;
  /** The worker was ended because that code would not let go. Calls that were under way are made again after this. */
  onStall(code: string): void;
  onEdit?(): void;
  askAboutCode: AskPage;
}

/** The page's end of one lab. The first call starts its worker. After a death, the next call starts another, with nothing loaded. */
export class LabHandle {
  readonly session = new Proxy({} as Remote<WorkerLab>, {
    get:
      (_, method: string) =>
      (...args: unknown[]) =>
        this.call(method, args),
  });
  private living: { worker: Worker; methods: Methods; stopWatching: () => void } | undefined;
  private readonly waiting = new Set<Call>();
  private isClosed = false;
  /** Those sent to the living worker, from the first that no frame has shown. */
  private edits: Edit[] = [];
  private shownEdits = 0;

  constructor(
    private readonly makeWorker: () => Worker,
    private readonly owner: LabOwner,
  ) {}

  get isAlive(): boolean {
    return this.living !== undefined;
  }

  /** Says which edits are still on their way, given how many a frame has shown. */
  editsAfter(shownCount = this.shownEdits): Edit[] {
    if (shownCount > this.shownEdits) this.edits = this.edits.slice(shownCount - this.shownEdits);
    this.shownEdits = shownCount;
    return this.edits;
  }

  close(): void {
    this.isClosed = true;
    this.end('The lab has been closed');
  }

  private call(method: string, args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.isClosed) throw new WorkerGone('The lab has been closed');
      const answer = (this.living?.methods ?? this.start())[method](...args);
      const call: Call = { method, args, resolve, reject };
      this.waiting.add(call);
      void answer.then(resolve, reject).finally(() => this.waiting.delete(call));
      call.edit = this.noteEdit(method, args);
    });
  }

  private noteEdit(name: string, args: unknown[]): Edit | undefined {
    const method = EDITS.find((each) => each === name);
    if (!method) return undefined;
    // This throws for what could not be sent, and which the worker will therefore never count.
    const edit = { method, args: structuredClone(args) };
    this.edits = [...this.edits, edit];
    this.owner.onEdit?.();
    return edit;
  }

  /** An edit that a frame has shown is in the recording, and must not be made twice. */
  private recoverFrom(code: string): void {
    const again = [...this.waiting].filter(({ edit }) => !edit || this.edits.includes(edit));
    for (const call of again) this.waiting.delete(call);
    this.end('The lab’s worker was ended');
    this.owner.onStall(code);
    for (const call of again) this.call(call.method, call.args).then(call.resolve, call.reject);
  }

  private start(): Methods {
    const worker = this.makeWorker();
    const remote = wrap<Exposed>(worker);
    const die = (reason: string): void => {
      if (this.living?.worker !== worker) return;
      this.end(reason);
      this.owner.onDeath?.(reason);
    };
    worker.addEventListener('error', ({ message }) => die(message || 'The lab could not start its worker'));
    // A worker that is ended says nothing, and silence may only mean that it is busy. But its lock comes free.
    remote
      .lockForLife()
      .then((name) => navigator.locks.request(name, () => die('The lab’s worker was ended')))
      .catch(() => {});
    void remote.guardCode(proxy(this.owner.askAboutCode));
    const stopWatching = watchForStalls(worker, (code) => this.recoverFrom(code));
    this.living = { worker, methods: remote as unknown as Methods, stopWatching };
    return this.living.methods;
  }

  private end(reason: string): void {
    this.living?.worker.terminate();
    this.living?.stopWatching();
    this.living = undefined;
    this.edits = [];
    this.shownEdits = 0;
    for (const { reject } of this.waiting) reject(new WorkerGone(reason));
    this.waiting.clear();
  }
}
