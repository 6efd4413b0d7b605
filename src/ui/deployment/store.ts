import { proxy, type Remote, wrap } from 'comlink';
import { create } from 'zustand';
import type { Scenario } from '../../lab/scenario/schema.ts';
import type { Deployment, Importer, GivenFile, Note, Placement, Progress } from '../../worker/deployment.ts';
import { EXAMPLE_FILES, EXAMPLE_PLACEMENT } from './example.ts';

/** In memory alone, as the files may hold passwords. It outlasts a visit to the lab. */
interface DeploymentState {
  files: GivenFile[];
  isExample: boolean;
  placement: Placement;
  /** From the last import that worked. */
  deployment?: Deployment;
  /** From the last import, if it did not. */
  refusal?: Note[];
  drill?: Progress;
  failure?: string;
  /** The run that the lab is to open. */
  chosenRun?: Scenario;
}

export const useDeployment = create<DeploymentState>(() => ({
  files: EXAMPLE_FILES,
  isExample: true,
  placement: EXAMPLE_PLACEMENT,
}));
const { getState, setState } = useDeployment;

let sharedImporter: Remote<Importer> | undefined;
let drillWorker: Worker | undefined;
let queue = Promise.resolve();

function startWorker(): Worker {
  const worker = new Worker(new URL('../../worker/deployment.ts', import.meta.url), { type: 'module' });
  worker.addEventListener('error', ({ message }) =>
    setState({ failure: message || 'The worker could not start' }),
  );
  return worker;
}

/** Each job sees what the one before it did. */
export function withImporter(job: (importer: Remote<Importer>) => Promise<void>): void {
  queue = queue.then(() => job((sharedImporter ??= wrap<Importer>(startWorker())))).catch(showFailure);
}

function showFailure({ message }: Error): void {
  setState({ failure: message });
}

/** On arriving at the page. Returns what to do on leaving it. */
export function resume(): () => void {
  const { deployment, drill } = getState();
  if (!deployment) place({});
  else if (drill?.share !== 1) startDrill(deployment);
  return () => drillWorker?.terminate();
}

export function addFiles(added: readonly GivenFile[]): void {
  const { files, isExample } = getState();
  if (added.length > 0) setFiles([...(isExample ? [] : files), ...added]);
}

export function setFiles(files: GivenFile[]): void {
  const isExample = files.length === 0;
  setState({ files: isExample ? EXAMPLE_FILES : files, isExample });
  withImporter(async (importer) => {
    if (isExample) return load(importer, EXAMPLE_PLACEMENT);
    const fresh = await importer.import(files, {});
    if (Array.isArray(fresh)) return setState({ refusal: fresh });
    // Hosts that were typed in hold for as long as the nodes are the same ones.
    const { deployment, placement } = getState();
    const labelsOf = (each?: Deployment): string | undefined =>
      each?.nodes.map(({ name, label }) => `${name} ${label}`).join();
    await load(importer, labelsOf(fresh) === labelsOf(deployment) ? placement : {});
  });
}

export function place(hosts: Placement): void {
  withImporter((importer) => load(importer, { ...getState().placement, ...hosts }));
}

async function load(importer: Remote<Importer>, placement: Placement): Promise<void> {
  const result = await importer.import(getState().files, placement);
  if (Array.isArray(result)) return setState({ refusal: result });
  setState({ deployment: result, placement, refusal: undefined });
  startDrill(result);
}

function startDrill({ scenario }: Deployment): void {
  drillWorker?.terminate();
  const worker = (drillWorker = startWorker());
  setState({ drill: undefined, failure: undefined });
  const onProgress = (drill: Progress): void => {
    if (worker !== drillWorker) return;
    setState({ drill });
    if (drill.share === 1) worker.terminate();
  };
  wrap<Importer>(worker).drill(scenario, proxy(onProgress)).catch(showFailure);
}

/** By memory and not by link, so that starting data stays out of the browser's history. */
export function openInLab(chosenRun: Scenario): void {
  setState({ chosenRun });
  location.hash = '#/rehearsal';
}

export function runToOpen(): Scenario {
  const { chosenRun } = getState();
  if (!chosenRun) location.replace('#/import');
  return chosenRun ?? { version: 1, topology: { mode: 'standalone' } };
}
