import type { DrillOptions } from '../../lab/deployment/drill/report.ts';
import type { Arrangement } from '../../worker/deployment.ts';
import { fingerprint } from '../storage/fingerprint.ts';
import type { KeptValues } from '../storage/kept-values.ts';
import { holdsImportedData, withoutImportedData } from './imported-data.ts';
import { importFiles } from './importing.ts';
import { type DeploymentState, EXAMPLE, type Remains, useDeployment } from './state.ts';

const KEPT_AS = 'import.deployment';

/** All that is stored. The files stay in memory, as they may hold passwords and data. */
interface KeptDeployment extends Partial<Arrangement> {
  drillOptions?: DrillOptions;
  /** Absent for the example. */
  imported?: Remains;
}

/** The fingerprint of what this module last stored or read. If the store has another, something else has changed it. */
let keptPrint = fingerprint(null);

/** On arriving at the page. Returns what to do on leaving it. */
export function resume(kept: KeptValues): () => void {
  const stored = kept.get<KeptDeployment>(KEPT_AS);
  if (fingerprint(stored ?? null) !== keptPrint) useDeployment.setState(stateFrom(stored), true);
  keptPrint = fingerprint(stored ?? null);
  const save = (): void => {
    const value = toKeep(useDeployment.getState(), kept.get<KeptDeployment>(KEPT_AS));
    const print = fingerprint(value ?? null);
    if (print !== keptPrint) kept.set(KEPT_AS, value);
    keptPrint = print;
  };
  save();
  if (!useDeployment.getState().imported) importFiles();
  return useDeployment.subscribe((state, before) => {
    if (
      (['imported', 'arrangement', 'drillOptions'] as const).some((field) => state[field] !== before[field])
    )
      save();
  });
}

function stateFrom(stored: KeptDeployment | undefined): DeploymentState {
  if (!stored) return EXAMPLE;
  const { placement = {}, zones = {}, drillOptions = {}, imported: restored } = stored;
  return {
    ...EXAMPLE,
    arrangement: { placement, zones },
    drillOptions,
    ...(restored && { restored, files: [], isExample: false }),
  };
}

function toKeep(state: DeploymentState, stored: KeptDeployment | undefined): KeptDeployment | undefined {
  const { isExample, arrangement, drillOptions, restored, imported } = state;
  const choices = { ...arrangement, drillOptions };
  if (isExample)
    return fingerprint(choices) === fingerprint({ ...EXAMPLE.arrangement, drillOptions: {} })
      ? undefined
      : choices;
  // Files that are refused lose nothing: the last import that worked stays stored.
  if (restored || !imported?.scenario)
    return stored?.imported ? { ...choices, imported: stored.imported } : stored;
  const { scenario } = imported;
  const notes = imported.notes.filter(({ status }) => status !== 'used' && status !== 'notModelled');
  return {
    ...choices,
    imported: { scenario: withoutImportedData(scenario), notes, hadData: holdsImportedData(scenario) },
  };
}
