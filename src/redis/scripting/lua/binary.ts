import url from 'wasmoon-lua5.1/dist/liblua5.1.wasm?url';

/** Lua 5.1 as WebAssembly, in a browser. `#lua-binary` in package.json names its twin for Node. */
export async function readLuaBinary(): Promise<BufferSource> {
  return (await fetch(url)).arrayBuffer();
}
