import { type Remote, wrap } from 'comlink';
import type { Session } from './session.ts';
import type { Exposed } from './worker.ts';

/** What a call rejects with when its worker ends before it has answered. */
export class WorkerGone extends Error {}

type Methods = Record<string, (...args: unknown[]) => Promise<unknown>>;

/** The page's end of one lab. It outlasts its worker: after a death, the next call starts another, with nothing loaded. */
export class LabHandle {
  readonly session = new Proxy({} as Remote<Session>, {
    get:
      (_, method: string) =>
      (...args: unknown[]) =>
        this.call(method, args),
  });
  private living: { worker: Worker; methods: Methods } | undefined;
  private readonly waiting = new Set<(error: Error) => void>();
  private isClosed = false;

  constructor(
    private readonly makeWorker: () => Worker,
    private readonly onDeath: (reason: string) => void,
  ) {
    this.start();
  }

  get isAlive(): boolean {
    return this.living !== undefined;
  }

  close(): void {
    this.isClosed = true;
    this.end('The lab has been closed');
  }

  private call(method: string, args: unknown[]): Promise<unknown> {
    return new Promise((resolve, reject) => {
      if (this.isClosed) throw new WorkerGone('The lab has been closed');
      const answer = (this.living?.methods ?? this.start())[method](...args);
      this.waiting.add(reject);
      void answer.then(resolve, reject).finally(() => this.waiting.delete(reject));
    });
  }

  private start(): Methods {
    const worker = this.makeWorker();
    const remote = wrap<Exposed>(worker);
    const die = (reason: string): void => {
      if (this.living?.worker !== worker) return;
      this.end(reason);
      this.onDeath(reason);
    };
    worker.addEventListener('error', ({ message }) => die(message || 'The lab could not start its worker'));
    // A worker that is ended says nothing, and silence may only mean that it is busy. But its lock comes free.
    remote
      .lockForLife()
      .then((name) => navigator.locks.request(name, () => die('The lab’s worker was ended')))
      .catch(() => {});
    this.living = { worker, methods: remote as unknown as Methods };
    return this.living.methods;
  }

  private end(reason: string): void {
    this.living?.worker.terminate();
    this.living = undefined;
    for (const reject of this.waiting) reject(new WorkerGone(reason));
    this.waiting.clear();
  }
}
