import { expose } from 'comlink';
import InlineWorker from '../worker/worker.ts?worker&inline';
import { bytesOfDataUrl } from './data-url.ts';

async function fetchLua(): Promise<BufferSource> {
  return bytesOfDataUrl((await import('wasmoon-lua5.1/dist/liblua5.1.wasm?url')).default);
}

/** The lab's worker, with the page's side of `lua-binary.ts`. */
export function startWorker(): Worker {
  const worker = new InlineWorker();
  worker.addEventListener('message', ({ data }: MessageEvent<{ luaPort?: MessagePort }>) => {
    if (data.luaPort) expose(fetchLua, data.luaPort);
  });
  return worker;
}
