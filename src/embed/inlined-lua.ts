import url from 'wasmoon-lua5.1/dist/liblua5.1.wasm?url&inline';
import { bytesOfDataUrl } from './data-url.ts';

/** Lua inside a JavaScript module, which Node, a browser and any bundler can load. */
export function readLuaBinary(): Promise<BufferSource> {
  return Promise.resolve(bytesOfDataUrl(url));
}
