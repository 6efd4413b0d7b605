import type { FramePatch, Questions } from '../frame.ts';
import type { WorkerState } from '../worker-state.ts';

/**
 * Lets that much real time pass, and says what has changed. The page asks for each frame, so there
 * is at most one per refresh of its display, and none while nobody looks.
 */
export function frame(
  state: WorkerState,
  elapsedRealMs: number,
  questions: Questions,
): FramePatch | undefined {
  const { current: loaded, player, framer, jobs, variants } = state;
  framer.questions = questions;
  if (!loaded) return undefined;
  const areVariantsThere = jobs.isIdle
    ? (jobs.guarded(() => move(state, elapsedRealMs)) ?? true)
    : !loaded.scenario.variants;
  const present = loaded.standingAt(state.playheadNs);
  const lacksRun = !present && framer.needsRun;
  const isReplayDue = !jobs.isCancelled && jobs.fault === undefined && (!areVariantsThere || lacksRun);
  if (isReplayDue && jobs.isIdle)
    state.call(async () => lacksRun && (await state.runAtPlayhead()), true).catch(() => {});
  const patch = (): FramePatch =>
    framer.patchFor({
      main: loaded.main,
      origin: loaded.origin,
      variants,
      nowMs: player.nowMs,
      playback: { ...player.report, job: jobs.progress, fault: jobs.fault },
      run: present?.run,
      revision: jobs.finishedCount,
      settledEdits: state.settledEdits,
      isReplayDue,
    });
  // Should a probe throw, the page must still get the frame that says so.
  return jobs.guarded(patch) ?? ((framer.questions = {}), patch());
}

/** One frame's worth of time. False while a variant that a view asks about is not at the playhead. */
function move(state: WorkerState, elapsedRealMs: number): boolean {
  const { loaded, player, framer, variants, jobs } = state;
  if (player.state === 'playing' && elapsedRealMs > 0)
    player.step(loaded.main, elapsedRealMs, framer.probesAsked);
  if (jobs.isCancelled || jobs.fault !== undefined) return true;
  if (framer.needsRun) loaded.keepPace(state.playheadNs);
  variants.follow(loaded.main, framer.variantsAsked);
  return variants.keepPace(state.playheadNs);
}
