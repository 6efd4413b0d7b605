import { type Remote, wrap } from 'comlink';
import type { Session } from './session.ts';

/** The page's end of one lab. */
export interface LabHandle {
  session: Remote<Session>;
  /** The worker failed to load, or died. */
  onFailure(listener: (message: string) => void): void;
  close(): void;
}

export function openLab(): LabHandle {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  return {
    session: wrap<Session>(worker),
    onFailure: (listener) => worker.addEventListener('error', (event) => listener(event.message)),
    close: () => worker.terminate(),
  };
}
