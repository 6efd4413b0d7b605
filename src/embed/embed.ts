// What a script tag loads. Its worker comes from files beside it, and fetches YAML, Lua and later engines only when needed.
import workerUrl from '../worker/widget-worker.ts?worker&url';
import { defineElement } from './element.ts';

export { RedscopeLabElement } from './element.ts';

/**
 * A worker cannot be started from another origin, but one that is made here can import from there.
 * Messages that arrive before the import is done are handed on afterwards.
 */
const LAUNCHER = `const early = [];
onmessage = ({ data }) => early.push(data);
import(${JSON.stringify(workerUrl)}).then(() => {
  onmessage = null;
  for (const data of early) dispatchEvent(new MessageEvent('message', { data }));
}, reportError);`;

let launcherUrl: string | undefined;

function makeWorker(): Worker {
  launcherUrl ??= URL.createObjectURL(new Blob([LAUNCHER], { type: 'text/javascript' }));
  return new Worker(launcherUrl, { type: 'module' });
}

defineElement(() => Promise.resolve(makeWorker));
