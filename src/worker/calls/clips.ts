import { timeAfter } from '../../lab/lab.ts';
import type { Interval } from '../key-interval.ts';
import { type PacedStep, pacedSteps, type ShownRun } from '../pace.ts';
import type { WorkerState } from '../worker-state.ts';

// These calls simulate ahead of the playhead, so they are for a copy of a run, in which nobody acts.

/** Long enough for the slowest usual failover, which waits 30 s before anyone suspects the master. */
const LOOK_AHEAD_MS = 45_000;
const LOOK_STEP_MS = 3000;

/** The part of the run that is most worth showing to someone whose playhead is where this one is. */
export async function keyInterval(state: WorkerState): Promise<Interval> {
  const { hasEndedEpisode, keyIntervalOf } = await import('../key-interval.ts');
  const { nowMs } = state.player;
  try {
    for (let aheadMs = 0; aheadMs < LOOK_AHEAD_MS && !hasEndedEpisode(state.shownRuns, nowMs);)
      await runsUpTo(state, nowMs + (aheadMs += LOOK_STEP_MS));
  } catch (error) {
    // A run that is stopped by one of its limits still has a part to show.
    if (state.jobs.fault === undefined) throw error;
  }
  return keyIntervalOf(state.shownRuns, nowMs);
}

/** How Auto would play that interval, frame by frame. It gives up after `mostRealMs` of playing. */
export async function clipSteps(
  state: WorkerState,
  { fromMs, toMs }: Interval,
  frameRealMs: number,
  mostRealMs: number,
): Promise<PacedStep[]> {
  return pacedSteps(await runsUpTo(state, toMs), { fromMs, toMs, frameRealMs, mostRealMs });
}

async function runsUpTo(state: WorkerState, ms: number): Promise<ShownRun[]> {
  const { player } = state;
  const { nowMs } = player;
  try {
    await state.call(() => state.moveTo(timeAfter(0, ms)));
    return state.shownRuns;
  } finally {
    player.nowMs = nowMs;
  }
}
