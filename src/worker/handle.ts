import { type Remote, wrap } from 'comlink';
import type { Session } from './session.ts';

/** The page's end of one lab. */
export interface LabHandle {
  session: Remote<Session>;
  /** A call to a worker that is gone would never settle; this rejects instead. */
  unlessDead<T>(call: Promise<T>): Promise<T>;
  close(): void;
}

export function openLab(worker: Worker, onDeath: (reason: string) => void): LabHandle {
  const waiting = new Set<(error: Error) => void>();
  let death: Error | undefined;
  const end = (reason: string): void => {
    worker.terminate();
    death = new Error(reason);
    for (const reject of waiting) reject(death);
  };
  worker.addEventListener('error', (event) => {
    const message = event.message || 'The lab could not start its worker';
    end(message);
    onDeath(message);
  });
  return {
    session: wrap<Session>(worker),
    close: () => end('The lab has been closed'),
    unlessDead: (call) =>
      new Promise((resolve, reject) => {
        if (death) return reject(death);
        waiting.add(reject);
        void call.then(resolve, reject).finally(() => waiting.delete(reject));
      }),
  };
}
