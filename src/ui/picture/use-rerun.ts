import type { Step } from '../../lab/scenario/action-schema.ts';
import type { Scenario } from '../../lab/scenario/schema.ts';
import { overlay } from '../../shared/overlay.ts';
import type { Frame } from '../../worker/frame.ts';
import { randomId } from '../../worker/random-id.ts';
import { useController } from '../state/hooks.ts';

/** A lab may have been left playing for an hour, and a larger one must not have to replay all of that. */
const LONGEST_WAIT_MS = 15_000;

/** The steps up to the playhead, and the playhead itself, with every long wait between them cut short. */
export function withoutLongWaits(steps: readonly Step[], nowMs: number): { steps: Step[]; nowMs: number } {
  let [lastMs, skippedMs] = [0, 0];
  const broughtForward = (atMs: number): number => {
    skippedMs += Math.max(0, atMs - lastMs - LONGEST_WAIT_MS);
    lastMs = atMs;
    return atMs - skippedMs;
  };
  const soFar = steps
    .filter(({ at }) => at <= nowMs)
    .map((step) => ({ ...step, at: broughtForward(step.at) }));
  return { steps: soFar, nowMs: broughtForward(nowMs) };
}

/**
 * Plays the run again with other settings laid over its scenario, such as more nodes, up to the moment on screen.
 * `adapt` gives what becomes of each step under those settings, which may be nothing.
 */
export function useRerun(): (settings: object, adapt?: (step: Step) => Step | Step[]) => Promise<void> {
  const controller = useController();
  return (settings, adapt = (step) => step) => {
    const { kept, nowMs, playback } = controller.store.getState().frame as Frame;
    const changed = overlay(kept.scenario, settings) as Scenario;
    const scenario = { ...changed, steps: changed.steps?.flatMap(adapt) };
    const { steps = [] } = kept.recording;
    // A scenario's own steps have times that their author chose.
    const replay = scenario.steps?.length ? { steps, nowMs } : withoutLongWaits(steps, nowMs);
    const restoring = controller.restore({
      kept: { id: randomId(), scenario, recording: { ...scenario, steps: replay.steps.flatMap(adapt) } },
      show: { ...controller.shown(), at: replay.nowMs },
      isPlaying: playback.state === 'playing',
    });
    controller.attempt(restoring);
    return restoring.catch(() => {});
  };
}
