import type { Step } from '../../lab/scenario/action-schema.ts';
import type { Frame } from '../../worker/frame.ts';

/** The steps of the run up to the playhead, whether the scenario planned them or the user did them. */
export function stepsSoFar({ kept, nowMs }: Frame): Step[] {
  return (kept.recording.steps ?? []).filter(({ at }) => at <= nowMs);
}
