import { LabHandle, WorkerGone } from '../../worker/handle.ts';
import type { Consent } from '../code/consent.ts';
import { CANCELLED } from './cancelled.ts';

/** The calls that one worker answers. */
export type Session = LabHandle['session'];

/** Each has its own copy of the engine. */
const MOST_WORKERS = 8;
/** A worker that has just run is warm, so it is kept for a while in case the user goes again. */
const KEPT_FOR_MS = 30_000;

/** Workers for work that is many separate runs, such as seeds or a search. They have no lab loaded. */
export class WorkerPool {
  private idle: LabHandle[] = [];
  private readonly lent = new Set<LabHandle>();
  private dismissal: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly makeWorker: () => Worker,
    private readonly consent: Consent,
    /** Finds the code in a source. It must not be one of these workers, which may be ended at any time. */
    private readonly codeOf: (source: unknown) => Promise<string[]>,
  ) {}

  /**
   * Lends a worker for each core, which starts with its first call. Share the jobs out with `shared/lanes.ts`.
   * When `signal` aborts, the workers are ended at once, and their calls reject with `WorkerGone`.
   */
  async lend<T>(signal: AbortSignal, work: (sessions: Session[]) => Promise<T>): Promise<T> {
    if (signal.aborted) throw new WorkerGone(CANCELLED);
    const count = Math.min(MOST_WORKERS, navigator.hardwareConcurrency);
    const handles = Array.from({ length: count }, () => this.idle.shift() ?? this.newHandle());
    for (const handle of handles) this.lent.add(handle);
    const endAll = (): void => this.end(handles);
    signal.addEventListener('abort', endAll);
    try {
      const result = await work(handles.map(({ session }) => session));
      this.takeBack(handles);
      return result;
    } catch (error) {
      endAll();
      throw error;
    } finally {
      signal.removeEventListener('abort', endAll);
    }
  }

  close(): void {
    this.end([...this.idle.splice(0), ...this.lent]);
  }

  private takeBack(handles: LabHandle[]): void {
    this.idle.push(...handles.filter((handle) => this.lent.delete(handle)));
    clearTimeout(this.dismissal);
    this.dismissal = setTimeout(() => this.end(this.idle.splice(0)), KEPT_FOR_MS);
  }

  private end(handles: LabHandle[]): void {
    for (const handle of handles) {
      this.lent.delete(handle);
      this.consent.withdraw(handle);
      handle.close();
    }
  }

  private newHandle(): LabHandle {
    const handle: LabHandle = new LabHandle(this.makeWorker, {
      onStall: (code) => this.consent.noteStall(code),
      askAboutCode: (pieces) => this.consent.permit(pieces, handle, this.codeOf),
    });
    return handle;
  }
}
