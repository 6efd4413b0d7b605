import type { Step } from '../../lab/scenario/action-schema.ts';
import type { Show } from '../../lab/scenario/schema.ts';
import type { Kept, Origin } from '../../worker/frame.ts';
import type { Edit } from '../../worker/handle.ts';
import { applySplice, type Splice, spliceBetween } from '../../worker/splice.ts';
import type { LabState } from '../state/lab-state.ts';

/**
 * One change to a run, written once and never rewritten. Changes form a tree, as commits do, so
 * two tabs can go on from the same run, each in its own way, without copying it.
 */
export interface Change {
  parent: string | undefined;
  origin?: Omit<Origin, 'id'>;
  steps?: Splice<Step>;
}

/** What the address gave when its lab was first opened, as fingerprints. */
export interface Preset {
  source?: string;
  origin?: string;
  lesson?: string;
}

/** The small record that is rewritten: which change a run has reached, and where the user stands in it. */
export interface RunHead {
  runId: string;
  changeId: string;
  preset: Preset;
  title?: string;
  /** It is not the scenario that the address gave. */
  isOwnScenario: boolean;
  /** Steps that were done by hand. */
  actionCount: number;
  show: Show;
  pane?: LabState['pane'];
  endMs?: number;
  isPlaying: boolean;
  /** Asked for, but not yet in the recording. They are asked for again when the run is restored. */
  pendingEdits: Edit[];
  /** Set during a restore, so that a replay which crashes the tab is not tried again. */
  isReplaying?: boolean;
}

/** Undefined if nothing has changed. Without `before`, the change holds the whole run. */
export function changeBetween(before: Kept | undefined, after: Kept): Omit<Change, 'parent'> | undefined {
  const { scenario, text, recording } = after;
  const origin = before?.scenario === scenario && before.text === text ? undefined : { scenario, text };
  const steps = spliceBetween(before?.recording.steps ?? [], recording.steps ?? []);
  return (origin ?? steps) && { origin, steps };
}

/** The run as it was after that change. Undefined if a change on the way there is missing. */
export function runAt({ runId, changeId }: RunHead, changes: ReadonlyMap<string, Change>): Kept | undefined {
  const path: Change[] = [];
  for (let id: string | undefined = changeId; id !== undefined; id = path.at(-1)?.parent) {
    const change = changes.get(id);
    if (!change) return undefined;
    path.push(change);
  }
  const origin = path.find((change) => change.origin)?.origin;
  const steps = path.reduceRight<Step[]>(
    (all, change) => (change.steps ? applySplice(all, change.steps) : all),
    [],
  );
  return origin && { id: runId, ...origin, recording: { ...origin.scenario, steps } };
}

/** How many steps were done by hand. At least one if the steps differ at all, as an action can make a planned step impossible. */
export function actionCountOf({
  scenario: { steps: planned = [] },
  recording: { steps = [] },
}: Kept): number {
  if (steps.length > planned.length) return steps.length - planned.length;
  return JSON.stringify(steps) === JSON.stringify(planned) ? 0 : 1;
}
