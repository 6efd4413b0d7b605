import { expose } from 'comlink';
import { createWorkerLab, type WorkerLab } from './worker-lab.ts';

/** Takes a lock that it never gives back, and says its name. It rejects outside a secure context, which has no locks. */
function lockForLife(): Promise<string> {
  const name = `redscope ${crypto.randomUUID()}`;
  return new Promise((resolve, reject) => {
    navigator.locks.request(name, () => new Promise(() => resolve(name))).catch(reject);
  });
}

export type Exposed = WorkerLab & { lockForLife: typeof lockForLife };

export function exposeLab(): void {
  expose(Object.assign(createWorkerLab(), { lockForLife }));
}
