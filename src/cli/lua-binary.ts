import { readFile } from 'node:fs/promises';
import { createRequire } from 'node:module';

/** Lua 5.1 as WebAssembly, when Node runs the source unbuilt, as tests do. The engine reaches this as `#lua-binary`. */
export function readLuaBinary(): Promise<BufferSource> {
  return readFile(createRequire(import.meta.url).resolve('wasmoon-lua5.1/dist/liblua5.1.wasm'));
}
