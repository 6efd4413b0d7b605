import { wrap } from 'comlink';

/** What `#lua-binary` stands for in the widget's worker, which can fetch nothing and so asks its page. */
export function readLuaBinary(): Promise<BufferSource> {
  const { port1, port2 } = new MessageChannel();
  postMessage({ luaPort: port2 }, { transfer: [port2] });
  return wrap<() => BufferSource>(port1)() as Promise<BufferSource>;
}
