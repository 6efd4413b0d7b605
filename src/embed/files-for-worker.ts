import { expose } from 'comlink';
import type { FileRequest } from './files-from-page.ts';

const READERS = {
  lua: async () => (await import('./inlined-lua.ts')).readLuaBinary(),
  sandbox: async () => (await import('./inlined-sandbox.ts')).readSandboxFiles(),
};

/** The page's side of `files-from-page.ts`. */
export function withFiles(worker: Worker): Worker {
  worker.addEventListener('message', ({ data }: MessageEvent<Partial<FileRequest>>) => {
    if (data.wanted && data.filePort) expose(READERS[data.wanted], data.filePort);
  });
  return worker;
}
