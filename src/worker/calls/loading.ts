import { timeAfter } from '../../lab/lab.ts';
import { checkShow } from '../../lab/scenario/check.ts';
import { isLink } from '../../lab/scenario/link.ts';
import { readScenario, scenarioTextOf } from '../../lab/scenario/read.ts';
import type { Show } from '../../lab/scenario/schema.ts';
import type { Variant } from '../../lab/scenario/variants.ts';
import type { Kept, Origin } from '../frame.ts';
import { JournaledRun } from '../journaled-run.ts';
import { LoadedScenario } from '../loaded-scenario.ts';
import { randomId } from '../random-id.ts';
import type { WorkerState } from '../worker-state.ts';

/** Leaves the lab paused at time 0, and says where it asks to be opened. If the scenario is refused, the running lab stays as it was. */
export function load(state: WorkerState, source: unknown, wishes: object = {}): Promise<Show> {
  return state.edit(async () => {
    const { show, ...scenario } = await readScenario(source);
    const given = Object.fromEntries(Object.entries(wishes).filter(([, value]) => value !== undefined));
    const wanted = checkShow({ ...show, ...given });
    const text = typeof source === 'string' && !isLink(source) ? source : undefined;
    await begin(state, { id: randomId(), scenario, text });
    return wanted;
  });
}

/**
 * Replays a run up to `endMs` and puts the playhead at `atMs`, remembering which steps were done by hand.
 * Being one call, it lets no other see it half done.
 */
export function restore(
  state: WorkerState,
  { recording, ...origin }: Kept,
  atMs: number,
  isPlaying: boolean,
  endMs = atMs,
): Promise<void> {
  return state.call(async () => {
    const scenario = await readScenario(origin.scenario);
    await begin(state, { ...origin, scenario }, await readScenario(recording));
    try {
      await state.moveTo(timeAfter(0, Math.max(atMs, endMs)));
    } finally {
      state.player.nowMs = Math.min(atMs, state.player.nowMs);
    }
    if (isPlaying) state.player.send('play');
  });
}

/** The same scenario from time 0, playing if it was. */
export function restart(state: WorkerState): Promise<void> {
  return state.edit(async () => {
    const wasPlaying = state.player.state === 'playing';
    await begin(state, { ...state.loaded.origin, id: randomId() });
    if (wasPlaying) state.player.send('play');
  });
}

/** Changes what runs beside the scenario. New variants catch up, with all that has been done. */
export function setVariants(state: WorkerState, wanted: Variant[]): Promise<void> {
  return state.edit(async () => state.loaded.setVariants(wanted));
}

/** The text of a scenario file, in whichever encoding it was saved. */
export function decodeFile(_: WorkerState, bytes: Uint8Array): Promise<string> {
  return scenarioTextOf(bytes);
}

/** How far the first scenario has got, while there is no frame to say so. */
export function loadedShare({ jobs }: WorkerState): number | undefined {
  return jobs.progress?.share;
}

async function begin(state: WorkerState, origin: Origin, recording = origin.scenario): Promise<void> {
  const { jobs, player } = state;
  const main = new JournaledRun(recording);
  await jobs.advance('loading', main, 0);
  state.current = new LoadedScenario(jobs, main, origin);
  jobs.fault = undefined;
  player.nowMs = 0;
  player.send('load');
}
