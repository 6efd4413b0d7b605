import type { Show } from '../../lab/scenario/schema.ts';
import type { LabController } from '../state/controller.ts';

export const OPENINGS = ['start', 'moment'] as const;

/** Where a link or a saved file opens. */
export type Opening = (typeof OPENINGS)[number];

/** Whoever gets a lesson or a challenge is meant to do the work themselves. */
export function isExerciseIn({ store }: LabController): boolean {
  const scenario = store.getState().frame?.scenario;
  return (scenario?.lesson ?? scenario?.challenge) !== undefined;
}

/** Undefined for an exercise from its start, which is shared as it was written. */
function showFor(controller: LabController, opening: Opening): Show | undefined {
  if (opening === 'moment') return controller.shown();
  return isExerciseIn(controller) ? undefined : { ...controller.shown(), at: undefined };
}

export async function hashFor(controller: LabController, opening: Opening): Promise<string> {
  const { session } = controller;
  await controller.drawn(session.pause());
  const show = showFor(controller, opening);
  return show ? session.link(show) : session.linkAsWritten();
}

export function yamlFor(controller: LabController, opening: Opening): Promise<string> {
  const { session } = controller;
  const show = showFor(controller, opening);
  return show ? session.recordingAsYaml(show) : session.yamlAsWritten();
}
