import { expose } from 'comlink';
import { createWorkerLab } from './worker-lab.ts';

/** Takes a lock that it never gives back, and says its name. It rejects outside a secure context, which has no locks. */
function lockForLife(): Promise<string> {
  const name = `redscope ${crypto.randomUUID()}`;
  return new Promise((resolve, reject) => {
    navigator.locks.request(name, () => new Promise(() => resolve(name))).catch(reject);
  });
}

const exposed = Object.assign(createWorkerLab(), { lockForLife });

export type Exposed = typeof exposed;

expose(exposed);
