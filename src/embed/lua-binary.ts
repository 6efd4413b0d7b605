import url from 'wasmoon-lua5.1/dist/liblua5.1.wasm?url';
import { bytesOfDataUrl } from './data-url.ts';

/** What `#lua-binary` stands for in the widget's worker. */
export function readLuaBinary(): Promise<BufferSource> {
  return Promise.resolve(bytesOfDataUrl(url));
}
