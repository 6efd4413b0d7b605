import { type Remote, wrap } from 'comlink';
import type { Importer } from '../../worker/deployment.ts';
import { useDeployment } from './state.ts';

let shared: Remote<Importer> | undefined;
let queue = Promise.resolve();

function startWorker(): Worker {
  const worker = new Worker(new URL('../../worker/page-worker.ts', import.meta.url), {
    type: 'module',
    name: 'importer',
  });
  worker.addEventListener('error', ({ message }) =>
    showProblem(new Error(message || 'The worker could not start')),
  );
  return worker;
}

function showProblem({ message }: Error): void {
  useDeployment.setState({ problem: { kind: 'worker', error: message } });
}

export function theImporter(): Remote<Importer> {
  return (shared ??= wrap<Importer>(startWorker()));
}

/** Each job sees what the one before it did. */
export function withImporter(job: (importer: Remote<Importer>) => Promise<void>): void {
  queue = queue.then(() => job(theImporter())).catch(showProblem);
}
