import { expose } from 'comlink';
import InlineWorker from '../worker/worker.ts?worker&inline';

async function fetchLua(): Promise<BufferSource> {
  return (await import('./inlined-lua.ts')).readLuaBinary();
}

/** The lab's worker, with the page's side of `lua-binary.ts`. */
export function startWorker(): Worker {
  const worker = new InlineWorker();
  worker.addEventListener('message', ({ data }: MessageEvent<{ luaPort?: MessagePort }>) => {
    if (data.luaPort) expose(fetchLua, data.luaPort);
  });
  return worker;
}
