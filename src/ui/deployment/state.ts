import { create } from 'zustand';
import type { DrillOptions, DrillReport } from '../../lab/deployment/drill/report.ts';
import type { Words } from '../../lab/deployment/words.ts';
import type { Scenario } from '../../lab/scenario/schema.ts';
import type {
  Arrangement,
  Deployment,
  GivenFile,
  Imported,
  ImportOptions,
  Note,
} from '../../worker/deployment.ts';
import { EXAMPLE_FILES } from './example.ts';
import type { Addition } from './file-list.ts';

/** Something that threw. The page says what in the reader's language, and quotes the error, which is in English. */
export interface Problem {
  /** The hosts could not be arranged as the user asked, a run of the drill failed, or any other job of the worker did. */
  kind: 'hosts' | 'drill' | 'worker';
  error: string;
}

export interface Drill {
  /** The latest, until it is over. */
  report?: DrillReport;
  isCancelled?: boolean;
  /** Why it was not begun. */
  refusal?: Words;
  problem?: Problem;
}

/** What is left of an import whose files are gone. Its notes are those that bear on whether its drill can be trusted. */
export interface Remains {
  scenario: Scenario;
  notes: Note[];
  hadData: boolean;
}

/** It outlasts a visit to the lab, but not a reload. Each later field follows from those before it. */
export interface DeploymentState {
  /** Text that has been pasted but not added, and edits that have not been applied. */
  pasted: string;
  drafts: ReadonlyMap<GivenFile, { name: string; content: string }>;
  editing?: { file: GivenFile; line?: number };

  files: GivenFile[];
  isExample: boolean;
  /** The latest adding of files, with the list as it would be had nothing been replaced. */
  addition?: Addition & { withBoth: GivenFile[] };
  restored?: Remains;
  choices: ImportOptions;
  /** Without a scenario, it was refused. */
  imported?: Partial<Imported> & Pick<Imported, 'notes'>;

  arrangement: Arrangement;
  deployment?: Deployment;
  problem?: Problem;

  drillOptions: DrillOptions;
  drill?: Drill;
  /** The run that the lab is to open. */
  chosenRun?: Scenario;
}

export const UNARRANGED: Arrangement = { placement: {}, zones: {} };

export const EXAMPLE: DeploymentState = {
  pasted: '',
  drafts: new Map(),
  files: EXAMPLE_FILES,
  isExample: true,
  choices: {},
  arrangement: UNARRANGED,
  drillOptions: {},
};

export const useDeployment = create<DeploymentState>(() => EXAMPLE);

/** By memory and not by link, so that starting data stays out of the browser's history. */
export function openInLab(chosenRun: Scenario): void {
  useDeployment.setState({ chosenRun });
  location.hash = '#/rehearsal';
}

/** Undefined after a reload. */
export function runToOpen(): Scenario | undefined {
  return useDeployment.getState().chosenRun;
}
