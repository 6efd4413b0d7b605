import { proxy } from 'comlink';
import type { DrillReport } from '../../lab/deployment/drill/report.ts';
import type { Trial } from '../../lab/deployment/drill/trial.ts';
import type { Session, WorkerPool } from '../state/worker-pool.ts';
import { theImporter } from './importer.ts';
import { type Drill, useDeployment } from './state.ts';

const { getState, setState } = useDeployment;

let running: AbortController | undefined;

/** Drills afresh whenever the deployment or the options change. Returns what to do on leaving the page. */
export function keepDrilling(pool: WorkerPool): () => void {
  const { drill } = getState();
  if (drill?.report?.stage !== 'done' && !drill?.isCancelled) startDrill(pool);
  const unsubscribe = useDeployment.subscribe((state, before) => {
    if (state.deployment !== before.deployment || state.drillOptions !== before.drillOptions)
      startDrill(pool);
  });
  return () => {
    unsubscribe();
    running?.abort();
  };
}

export function startDrill(pool: WorkerPool): void {
  running?.abort();
  const { signal } = (running = new AbortController());
  const { deployment, drillOptions } = getState();
  setState({ drill: undefined });
  if (!deployment) return;
  const show = (drill: Drill): void => {
    if (!signal.aborted && getState().drill?.report?.stage !== 'done') setState({ drill });
  };
  const run = (sessions: Session[]): Promise<Drill> =>
    theImporter().drill(
      deployment.scenario,
      drillOptions,
      sessions.length,
      proxy((lane: number, trial: Trial) => sessions[lane].playLoss(trial)),
      proxy((report: DrillReport) => show({ report })),
    );
  pool
    .lend(signal, run)
    .then(show, ({ message }: Error) => show({ problem: { kind: 'drill', error: message } }));
}

export function cancelDrill(): void {
  running?.abort();
  setState(({ drill }) => ({ drill: { ...drill, isCancelled: true } }));
}
