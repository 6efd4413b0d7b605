import { once } from 'node:events';
import { availableParallelism } from 'node:os';
import { Worker } from 'node:worker_threads';
import { refuse } from '../../lab/scenario/problems.ts';
import type { Answer, Jobs } from './jobs.ts';

/** The build puts it beside the command. */
const ENTRY_POINT = 'jobs.js';
/** A run makes many short-lived objects, so each thread gets more room for them than Node's default. */
const YOUNG_HEAP_MB = 96;

export interface ThreadLimits {
  /** Past this the thread is ended, and not the whole command. */
  heapMb?: number;
  secondsPerJob?: number;
}

/** Does one job at a time. A job that hangs or kills the thread is rejected, and the next gets a new thread. */
export class Thread {
  private worker: Worker | undefined;

  constructor(readonly limits: ThreadLimits) {
    this.start();
  }

  /** Rejects with an InputError if the job refuses its input, and with an AbortError if it takes too long. */
  async do<Name extends keyof Jobs>(
    name: Name,
    ...args: Parameters<Jobs[Name]>
  ): Promise<Awaited<ReturnType<Jobs[Name]>>> {
    const worker = this.worker ?? this.start();
    const { secondsPerJob } = this.limits;
    const signal = secondsPerJob ? AbortSignal.timeout(secondsPerJob * 1000) : undefined;
    worker.postMessage([name, ...args]);
    const [answer] = (await once(worker, 'message', { signal }).catch((error: unknown) => {
      this.close();
      throw error;
    })) as [Answer];
    return 'refusal' in answer ? refuse(answer.refusal) : (answer.result as Awaited<ReturnType<Jobs[Name]>>);
  }

  close(): void {
    void this.worker?.terminate();
    this.worker = undefined;
  }

  private start(): Worker {
    const resourceLimits = {
      maxYoungGenerationSizeMb: YOUNG_HEAP_MB,
      maxOldGenerationSizeMb: this.limits.heapMb,
    };
    return (this.worker = new Worker(new URL(ENTRY_POINT, import.meta.url), { resourceLimits }));
  }
}

/** Lends a thread for each core, or `mostCount` threads if those are fewer. */
export async function withThreads<T>(
  mostCount: number,
  work: (threads: Thread[]) => Promise<T>,
  limits: ThreadLimits = {},
): Promise<T> {
  const threads = Array.from(
    { length: Math.min(mostCount, availableParallelism()) },
    () => new Thread(limits),
  );
  try {
    return await work(threads);
  } finally {
    for (const thread of threads) thread.close();
  }
}
