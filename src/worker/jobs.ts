import { serialiser } from '../lab/lab.ts';
import { InputError } from '../lab/scenario/problems.ts';
import { advancePolitely } from './advance.ts';
import type { Playback } from './frame.ts';
import type { JournaledRun } from './journaled-run.ts';

export type JobKind = NonNullable<Playback['job']>['kind'];

class Cancelled extends Error {}

/** The page's calls, run one at a time: how far the long ones have got, and whether the engine has failed. */
export class Jobs {
  progress: Playback['job'];
  fault: Playback['fault'];
  /** It holds until the next call. */
  isCancelled = false;
  /** Calls can change things without time passing. */
  finishedCount = 0;
  private pendingCount = 0;
  /** Calls are numbered from 0, and those below this number are no longer wanted. */
  private abandonedCount = 0;
  private givesWay = false;
  private readonly inTurn = serialiser();

  constructor(private readonly onFault: () => void) {}

  get isIdle(): boolean {
    return this.pendingCount === 0;
  }

  /** One that `givesWay` is given up as soon as another is waiting. */
  queue<T>(job: () => Promise<T>, givesWay: boolean): Promise<T> {
    this.pendingCount++;
    return this.inTurn(async () => {
      this.isCancelled = false;
      this.givesWay = givesWay;
      try {
        return await job();
      } catch (error) {
        if (!(error instanceof InputError || error instanceof Cancelled)) this.noteFault(error);
        throw error;
      } finally {
        this.pendingCount--;
        this.finishedCount++;
      }
    });
  }

  /** For work that no call waits on. Undefined if it threw. */
  guarded<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      this.noteFault(error);
      return undefined;
    }
  }

  /** Simulates with progress, and rejects if it is cancelled. */
  async advance(
    kind: JobKind,
    { run }: JournaledRun,
    untilNs: number,
    isDone?: () => boolean,
  ): Promise<void> {
    const onProgress = (share: number): void => {
      const isUnwanted = this.finishedCount < this.abandonedCount || (this.givesWay && this.pendingCount > 1);
      if (this.isCancelled || isUnwanted) throw new Cancelled('Cancelled');
      this.progress = { kind, share };
    };
    await advancePolitely(run, untilNs, onProgress, isDone).finally(() => (this.progress = undefined));
  }

  cancel(): void {
    this.isCancelled = this.progress !== undefined;
  }

  abandon(): void {
    this.abandonedCount = this.finishedCount + this.pendingCount;
  }

  private noteFault(error: unknown): void {
    const isLimit = error instanceof InputError;
    const { message = String(error), stack = message } = error as Partial<Error>;
    this.fault = { text: isLimit ? message : stack, isLimit };
    this.onFault();
  }
}
