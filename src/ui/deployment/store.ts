import { proxy, type Remote, wrap } from 'comlink';
import { create } from 'zustand';
import type { Scenario } from '../../lab/scenario/schema.ts';
import type { Deployment, Importer, GivenFile, Note, Placement, Progress } from '../../worker/deployment.ts';
import { fingerprint } from '../storage/fingerprint.ts';
import type { KeptValues } from '../storage/kept-values.ts';
import { EXAMPLE_FILES, EXAMPLE_PLACEMENT } from './example.ts';
import { holdsImportedData, withoutImportedData } from './imported-data.ts';

const KEPT_AS = 'import.deployment';

/** All that is stored. The files stay in memory, as they may hold passwords and data. */
interface KeptDeployment {
  placement: Placement;
  /** Absent for the example. The notes are those that bear on whether its drill can be trusted. */
  imported?: { scenario: Scenario; notes: Note[]; hadData: boolean };
}

/** It outlasts a visit to the lab, but not a reload. */
interface DeploymentState {
  files: GivenFile[];
  isExample: boolean;
  /** What is left of an import whose files are gone. */
  restored?: KeptDeployment['imported'];
  /** Text that has been pasted but not added, and edits that have not been applied. */
  pasted: string;
  drafts: ReadonlyMap<GivenFile, { name: string; content: string }>;
  placement: Placement;
  /** From the last import that worked. */
  deployment?: Deployment;
  /** Whether that was the example's. It stays on the page when the user's own files are refused. */
  isOfExample?: boolean;
  /** From the last import, if it did not. */
  refusal?: Note[];
  drill?: Progress;
  failure?: string;
  /** The run that the lab is to open. */
  chosenRun?: Scenario;
}

const EXAMPLE: DeploymentState = {
  files: EXAMPLE_FILES,
  isExample: true,
  placement: EXAMPLE_PLACEMENT,
  pasted: '',
  drafts: new Map(),
};

export const useDeployment = create<DeploymentState>(() => EXAMPLE);
const { getState, setState } = useDeployment;

let sharedImporter: Remote<Importer> | undefined;
let drillWorker: Worker | undefined;
let queue = Promise.resolve();
/** Of what this module last stored or read. */
let keptPrint = fingerprint(null);

/** These bear on whether the drill can be trusted. */
export function isGrave({ status }: Note): boolean {
  return status === 'refused' || status === 'missing' || status === 'warning';
}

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
export function resume(kept: KeptValues): () => void {
  const stored = kept.get<KeptDeployment>(KEPT_AS);
  if (fingerprint(stored ?? null) !== keptPrint) {
    const restored = stored?.imported;
    const { placement } = stored ?? EXAMPLE;
    setState({ ...EXAMPLE, placement, ...(restored && { restored, files: [], isExample: false }) }, true);
    keptPrint = fingerprint(stored ?? null);
  }
  const save = (): void => {
    const value = toKeep(getState());
    const print = fingerprint(value ?? null);
    if (print !== keptPrint) kept.set(KEPT_AS, value);
    keptPrint = print;
  };
  save();
  const stopSaving = useDeployment.subscribe(
    (state, before) =>
      (state.deployment !== before.deployment || state.placement !== before.placement) && save(),
  );
  const { deployment, drill } = getState();
  if (!deployment) place({});
  else if (drill?.share !== 1) startDrill(deployment);
  return () => {
    stopSaving();
    drillWorker?.terminate();
  };
}

function toKeep({
  placement,
  deployment,
  restored,
  isOfExample = true,
}: DeploymentState): KeptDeployment | undefined {
  if (restored) return { placement, imported: restored };
  if (!deployment || isOfExample)
    return fingerprint(placement) === fingerprint(EXAMPLE_PLACEMENT) ? undefined : { placement };
  const { scenario, notes } = deployment;
  const hadData = holdsImportedData(scenario);
  return {
    placement,
    imported: { scenario: withoutImportedData(scenario), notes: notes.filter(isGrave), hadData },
  };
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
  // Set at once, so that it is kept even if the page is reloaded before the worker answers.
  setState(({ placement }) => ({ placement: { ...placement, ...hosts } }));
  withImporter((importer) => load(importer, getState().placement));
}

async function load(importer: Remote<Importer>, placement: Placement): Promise<void> {
  const { files, restored, isExample, placement: before } = getState();
  const left = files.length === 0 ? restored : undefined;
  const result = await (left
    ? importer.move(left.scenario, placement, left.notes)
    : importer.import(files, placement));
  // The user has moved on meanwhile, and another job is waiting.
  if (getState().files !== files || (getState().placement !== before && placement === before)) return;
  if (Array.isArray(result)) return setState({ refusal: result });
  setState({ deployment: result, placement, refusal: undefined, restored: left, isOfExample: isExample });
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

/** Undefined after a reload. */
export function runToOpen(): Scenario | undefined {
  return getState().chosenRun;
}
