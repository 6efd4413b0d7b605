import type { NodeInfo } from '../../lab/api.ts';
import { metricsCsv as csvOf } from '../../lab/history/metrics-csv.ts';
import { nodesOf } from '../../lab/lab.ts';
import type { BusTraffic } from '../../lab/probes/bus-traffic.ts';
import { type Summary, summaryOf } from '../../lab/report.ts';
import { checkVariant } from '../../lab/scenario/check.ts';
import { toLink } from '../../lab/scenario/link.ts';
import { readScenario } from '../../lab/scenario/read.ts';
import type { Scenario, Show } from '../../lab/scenario/schema.ts';
import type { LockPicture } from '../../lab/probes/locks.ts';
import type { LogLine } from '../../lab/transcript.ts';
import { withoutWhatIf } from '../../lab/scenario/variants.ts';
import { lockPictureAside as lockPictureOf, runAside as summaryAside } from '../run-aside.ts';
import type { WorkerState } from '../worker-state.ts';

export function now(state: WorkerState): Promise<number> {
  return state.call(() => state.player.nowMs);
}

export function nodes(state: WorkerState): Promise<NodeInfo[]> {
  return state.call(async () => nodesOf((await state.runAtPlayhead()).run));
}

export function logs(state: WorkerState): Promise<LogLine[]> {
  return state.call(() =>
    state.loaded.main.run.transcript.logs().filter(({ at }) => at <= state.player.nowMs),
  );
}

export function summary(state: WorkerState): Promise<Summary> {
  return state.call(async () => summaryOf((await state.runAtPlayhead()).history.checkers));
}

export function digest(state: WorkerState): Promise<string> {
  return state.call(async () => (await state.runAtPlayhead()).run.digest);
}

export function recording(state: WorkerState): Promise<Scenario> {
  return state.call(() => state.loaded.main.run.recording());
}

/** In the words and with the comments that the scenario was loaded with. */
export async function recordingAsYaml(state: WorkerState, show?: Show): Promise<string> {
  const { recordingText } = await import('../recording-text.ts');
  return state.call(() => recordingText(state.loaded.origin, state.loaded.main.run.recording(), show));
}

export async function link(state: WorkerState, show: Show): Promise<string> {
  return toLink({ ...(await recording(state)), show });
}

/** The scenario without the user's actions or their what-if. */
function asWritten({ loaded }: WorkerState): Scenario {
  return withoutWhatIf(loaded.scenario);
}

export function linkAsWritten(state: WorkerState): Promise<string> {
  return state.call(() => toLink(asWritten(state)));
}

export async function yamlAsWritten(state: WorkerState): Promise<string> {
  const { recordingText } = await import('../recording-text.ts');
  return state.call(() => recordingText(state.loaded.origin, asWritten(state), state.loaded.scenario.show));
}

export function metricsCsv({ loaded }: WorkerState): string {
  return csvOf(loaded.main.history);
}

/** Under the settings of the scenario, or of its variant of that name. */
export async function measureBus(
  { loaded }: WorkerState,
  masters: number,
  variant?: string,
): Promise<BusTraffic> {
  const { scenario } = loaded.main.run;
  const named = scenario.variants?.find(({ name }) => name === variant);
  const { measureBus: measureBusOf } = await import('../measure-bus.ts');
  return measureBusOf(named ? checkVariant(scenario, named) : scenario, masters);
}

export async function runAside(state: WorkerState, source: unknown): Promise<Summary> {
  return summaryAside(await admitted(state, source));
}

export async function lockPictureAside(
  state: WorkerState,
  source: unknown,
): Promise<LockPicture | undefined> {
  return lockPictureOf(await admitted(state, source));
}

async function admitted(state: WorkerState, source: unknown): Promise<Scenario> {
  const scenario = await readScenario(source);
  await state.code.admit(scenario);
  return scenario;
}
