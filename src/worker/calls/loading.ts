import { WHAT_IF } from '../../shared/variants.ts';
import { timeAfter } from '../../lab/lab.ts';
import { possibleAmong } from '../../lab/run.ts';
import { checkScenario, checkShow, checkVariant } from '../../lab/scenario/check.ts';
import { isLink } from '../../lab/scenario/link.ts';
import { InputError, MOST_SHOWN, type Problem, refuse, shown } from '../../lab/scenario/problems.ts';
import { readScenario, scenarioTextOf } from '../../lab/scenario/read.ts';
import type { Scenario, Show } from '../../lab/scenario/schema.ts';
import { sharedWith, type Variant, withoutWhatIf, withSteps } from '../../lab/scenario/variants.ts';
import { type Change, whatIfOf } from '../../lab/what-if/change.ts';
import { withEngines } from '../../redis/profiles/engines.ts';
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
    state.player.interval = undefined;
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

/** The same scenario from time 0 or the start of its interval, playing if it was. */
export function restart(state: WorkerState): Promise<void> {
  return state.edit(async () => {
    const wasPlaying = state.player.state === 'playing';
    await begin(state, { ...state.loaded.origin, id: randomId() });
    if (state.player.interval) await state.moveTo(timeAfter(0, state.player.interval.fromMs));
    if (wasPlaying) state.player.send('play');
  });
}

/** Changes the scenario's own variants, and leaves the user's what-if. New ones catch up, with all that has been done. */
export function setVariants(state: WorkerState, wanted: Variant[]): Promise<void> {
  return state.edit(async () => {
    await state.code.admit({ variants: wanted });
    const { loaded } = state;
    const whatIf = loaded.scenario.variants?.filter(({ name }) => name === WHAT_IF) ?? [];
    await withEngines(() =>
      loaded.setVariants([...wanted.filter(({ name }) => name !== WHAT_IF), ...whatIf]),
    );
  });
}

/** Makes the user's what-if, in place of any that there is. Without a change, there is none. */
export function setWhatIf(state: WorkerState, change?: Change): Promise<void> {
  return state.edit(async () => {
    const { loaded } = state;
    const { variants: others = [] } = withoutWhatIf(loaded.scenario);
    const variants = change
      ? [...others, await withEngines(() => whatIfOf(loaded.main.run.recording(), change))]
      : others;
    await state.code.admit({ variants });
    loaded.setVariants(variants);
  });
}

/** Goes on with a variant as the main run, from the same playhead. It is a new run, so the first is kept as earlier work. */
export function adoptVariant(state: WorkerState, name: string): Promise<void> {
  return state.edit(async () => {
    const { loaded, player } = state;
    const [atMs, wasPlaying] = [player.nowMs, player.state === 'playing'];
    const [scenario, recording] = [loaded.scenario, loaded.main.run.recording()].map((each) =>
      adopted(each, name),
    );
    await begin(state, { ...loaded.origin, id: randomId(), scenario }, recording);
    await state.moveTo(timeAfter(0, atMs));
    if (wasPlaying) player.send('play');
  });
}

/** The scenario that a variant amounts to, with the other variants still beside it. */
function adopted(scenario: Scenario, name: string): Scenario {
  const { variants = [] } = scenario;
  const variant = variants.find((each) => each.name === name) ?? refuse(`there is no variant ${shown(name)}`);
  const { steps = [], ...settings } = withSteps(
    checkVariant(scenario, variant),
    sharedWith(variant, scenario.steps),
  );
  const others = variants.filter((each) => each !== variant);
  return checkScenario({
    ...settings,
    steps: possibleAmong(steps, settings),
    variants: others.length > 0 ? others : undefined,
  });
}

/** Why that text would be refused as a scenario, for an editor to mark. */
export async function problemsIn(_: WorkerState, text: string): Promise<Problem[]> {
  try {
    await readScenario(text);
    return [];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return error.problems.slice(0, MOST_SHOWN);
  }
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
  await state.code.admit(recording);
  const main = new JournaledRun(recording);
  await jobs.advance('loading', main, 0);
  state.current = new LoadedScenario(jobs, main, origin);
  jobs.fault = undefined;
  player.nowMs = 0;
  player.send('load');
}
