// `redscope/embed`. A bundler would not carry a worker's files along, so this worker is one module, held as text.
import { defineElement } from './element.ts';

export { RedscopeLabElement } from './element.ts';

defineElement(async () => {
  const { default: WholeWorker } = await import('./whole-worker.ts?worker&inline');
  return () => new WholeWorker();
});
