import { msToNs, nsToMs } from '../../sim/time.ts';
import type { Timed, Track } from '../../lab/history/track.ts';
import { timeAfter } from '../../lab/lab.ts';
import { refuse, shown } from '../../lab/scenario/problems.ts';
import type { Speed } from '../frame.ts';
import { checkInterval, type Interval, type IntervalWish } from '../interval.ts';
import type { ShownRun } from '../pace.ts';
import type { WorkerState } from '../worker-state.ts';

export function play(state: WorkerState): Promise<void> {
  if (state.current) state.player.rewindIfOver(state.current.main);
  return setPlayback(state, 'play');
}

/** Has playback keep to a stretch of the run, until another scenario is loaded. It does not move the playhead. */
export function limitPlayback(state: WorkerState, wish: IntervalWish): Promise<Interval> {
  return state.call(() => (state.player.interval = checkInterval(wish, state.loaded.scenario)));
}

export function pause(state: WorkerState): Promise<void> {
  return setPlayback(state, 'pause');
}

export function setSpeed({ player }: WorkerState, speed: Speed): void {
  if (speed !== 'auto' && !(speed > 0 && Number.isFinite(speed)))
    refuse(`expected a positive number or auto, but found ${shown(speed)}`);
  player.setting = speed;
}

/** Gives up the replay or the long advance that is under way. */
export function cancel({ jobs }: WorkerState): void {
  jobs.cancel();
}

/** Gives up every long call so far, begun or still waiting, as the page is leaving this run. */
export function abandon({ jobs }: WorkerState): void {
  jobs.abandon();
}

export function seek(state: WorkerState, ms: number): Promise<void> {
  return state.call(() => state.moveTo(timeAfter(0, ms)));
}

export function advance(state: WorkerState, ms: number): Promise<void> {
  return state.call(() => state.moveTo(timeAfter(state.playheadNs, ms)));
}

/**
 * Goes to the next piece of news or the next key moment of an open picture, in either run on the screen, simulating up to `withinMs` further
 * to find one. False if there is none, and then the playhead and the end of the run are where they were.
 */
export function seekNextEvent(state: WorkerState, withinMs: number): Promise<boolean> {
  return state.call(async () => {
    const { loaded, mainRun, besideRun } = state;
    const endNs = loaded.main.run.nowNs;
    const horizonNs = timeAfter(endNs, withinMs);
    // The variant goes first, so that the main run, in which the user acts, does not pass the stop.
    const ofVariant = besideRun
      ? await runToNextStop(state, besideRun, horizonNs).catch((error: unknown) => {
          if (besideRun.journaled.run.overload === undefined) throw error;
          return Infinity;
        })
      : Infinity;
    const untilNs = ofVariant < Infinity ? Math.max(endNs, msToNs(ofVariant)) : horizonNs;
    const nextMs = Math.min(ofVariant, await runToNextStop(state, mainRun, untilNs));
    // A picture may plan a moment just ahead of the run.
    await (nextMs < Infinity ? state.moveTo(msToNs(nextMs)) : loaded.rewindTo(endNs));
    return nextMs < Infinity;
  });
}

/** Simulates until the run has a stop after the playhead, and gives its time. Infinity if it has none by `untilNs`. */
async function runToNextStop(
  { player, jobs }: WorkerState,
  shown: ShownRun,
  untilNs: number,
): Promise<number> {
  const { journaled, probes } = shown;
  const nextMs = (): number =>
    Math.min(...stopsOf(shown).map((track) => track.after(player.nowMs)?.atMs ?? Infinity));
  const interrupt = (): void => journaled.run.scheduler.interrupt();
  const listeners = [
    journaled.history.events.added.on(interrupt),
    journaled.history.moments.added.on((probe) => probe !== undefined && probes.has(probe) && interrupt()),
  ];
  await jobs
    .advance('advancing', journaled, Math.max(untilNs, journaled.run.nowNs), () => nextMs() < Infinity)
    .finally(() => listeners.forEach((stopListening) => stopListening()));
  return nextMs();
}

/** Pauses at the last place where `seekNextEvent` would have stopped, or at time 0. */
export function seekPreviousEvent(state: WorkerState): Promise<void> {
  return state.call(() => {
    const { player, shownRuns } = state;
    const justBeforeMs = nsToMs(state.playheadNs - 1);
    player.send('pause');
    player.nowMs = Math.max(
      0,
      ...shownRuns.flatMap(stopsOf).map((track) => track.at(justBeforeMs)?.atMs ?? 0),
    );
  });
}

function stopsOf({ journaled, probes }: ShownRun): Pick<Track<Timed>, 'at' | 'after'>[] {
  const { events, moments } = journaled.history;
  return [events.news, ...moments.ofProbes(probes)];
}

/** At once, so that the button answers during a long call, and again in its turn, as that call may be a load. */
function setPlayback(state: WorkerState, event: 'play' | 'pause'): Promise<void> {
  state.player.send(event);
  return state.call(() => state.player.send(event));
}
