import type { BesideQuestions, FramePatch, Questions } from '../frame.ts';
import { Framer, type FrameSource } from '../framer.ts';
import type { WorkerState } from '../worker-state.ts';

/**
 * Lets that much real time pass, and says what has changed. The page asks for each frame, so there
 * is at most one per refresh of its display, and none while nobody looks.
 */
export function frame(
  state: WorkerState,
  elapsedRealMs: number,
  questions: Questions,
  besideQuestions?: BesideQuestions,
): FramePatch | undefined {
  const { current: loaded, player, framer, jobs, variants } = state;
  framer.questions = questions;
  if (!loaded) return undefined;
  chooseBeside(state, besideQuestions);
  const areVariantsThere = jobs.isIdle
    ? (jobs.guarded(() => move(state, elapsedRealMs)) ?? true)
    : !loaded.scenario.variants;
  const present = loaded.standingAt(state.playheadNs);
  const lacksRun = !present && framer.needsRun;
  const isReplayDue = !jobs.isCancelled && jobs.fault === undefined && (!areVariantsThere || lacksRun);
  if (isReplayDue && jobs.isIdle)
    state.call(async () => lacksRun && (await state.runAtPlayhead()), true).catch(() => {});
  const source = (): FrameSource => ({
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
  const beside = jobs.guarded(() => besidePatch(state, source()));
  // The page drops the variant's frame when a patch has none, so the next must be whole.
  if (!beside) state.beside = undefined;
  const patch = (): FramePatch => ({ ...framer.patchFor(source()), beside });
  // Should a probe throw, the page must still get the frame that says so.
  return jobs.guarded(patch) ?? ((framer.questions = {}), patch());
}

function chooseBeside(state: WorkerState, asked: BesideQuestions | undefined): void {
  const variant = state.loaded.scenario.variants?.find(({ name }) => name === asked?.variant);
  if (!asked || !variant) return void (state.beside = undefined);
  const key = JSON.stringify(variant);
  if (state.beside?.key !== key) state.beside = { variant: variant.name, key, framer: new Framer() };
  state.beside.framer.questions = asked.questions;
}

/** One frame's worth of time. False while a variant that a view asks about is not at the playhead. */
function move(state: WorkerState, elapsedRealMs: number): boolean {
  const { loaded, player, framer, variants, jobs } = state;
  if (player.state === 'playing' && elapsedRealMs > 0)
    player.step(state.mainRun, elapsedRealMs, state.besideRun);
  if (jobs.isCancelled || jobs.fault !== undefined) return true;
  if (framer.needsRun) loaded.keepPace(state.playheadNs);
  state.followVariants();
  return variants.keepPace(state.playheadNs);
}

function besidePatch(
  { beside, variants, playheadNs }: WorkerState,
  source: FrameSource,
): FramePatch['beside'] {
  if (!beside) return undefined;
  const { loaded, planCount } = variants.of(source.main, beside) ?? {};
  if (!loaded?.main.run.hasReached(playheadNs))
    return { key: beside.key, limit: loaded?.main.run.overload, patch: undefined };
  const { main, origin } = loaded;
  const run = loaded.standingAt(playheadNs)?.run;
  const patch = beside.framer.patchFor({ ...source, main, origin, run, planCount });
  // Both copies of a view lay out their time axes from this.
  return { key: beside.key, limit: undefined, patch: { ...patch, endMs: source.main.endMs } };
}
