import type { Step } from '../../lab/scenario/action-schema.ts';
import type { Scenario } from '../../lab/scenario/schema.ts';
import type { Variant } from '../../lab/scenario/variants.ts';
import { overlay } from '../../shared/overlay.ts';
import { randomId } from '../../worker/random-id.ts';
import type { KeptRun } from '../state/controller.ts';

/** What becomes of a step under other settings, which may be nothing. */
export type Adapt = (step: Step) => Step | Step[];

/** A lab may have been left playing for an hour, and a larger one must not have to replay all of that. */
const LONGEST_WAIT_MS = 15_000;

/** The same run with other settings laid over its scenario. It keeps the text that it was written in. */
export function rerunOf(
  { kept, show, isPlaying }: KeptRun,
  settings: object,
  adapt: Adapt = (step) => step,
): KeptRun {
  const changed = overlay(kept.scenario, settings) as Scenario;
  const scenario = {
    ...changed,
    steps: changed.steps?.flatMap(adapt),
    variants: changed.variants?.map((variant) => adapted(variant, adapt)),
  };
  const played = { steps: kept.recording.steps ?? [], nowMs: show.at ?? 0 };
  const { steps, nowMs } = hasChosenTimes(scenario) ? played : withoutLongWaits(played.steps, played.nowMs);
  return {
    kept: {
      id: randomId(),
      text: kept.text,
      scenario,
      recording: { ...scenario, steps: steps.flatMap(adapt) },
    },
    show: { ...show, at: nowMs },
    isPlaying,
  };
}

/** A variant names steps in full, so it would not recognise one that has been adapted. */
function adapted(variant: Variant, adapt: Adapt): Variant {
  const { without, instead } = variant;
  const replacements = instead?.flatMap((pair) => {
    const [[of], [replacement]] = [pair.of, pair.do].map((step) => [adapt(step)].flat());
    return of && replacement ? { of, do: replacement } : pair;
  });
  return {
    ...variant,
    ...(without && { without: without.flatMap(adapt) }),
    ...(instead && { instead: replacements }),
  };
}

/** Steps at time 0 only set the scene. Any other time that a scenario or a variant names would be put out of step. */
function hasChosenTimes({ steps = [], variants = [] }: Scenario): boolean {
  return (
    steps.some(({ at }) => at > 0) ||
    variants.some((variant) => [variant.steps, variant.without, variant.instead].some((list) => list?.length))
  );
}

/** The steps up to the playhead, and the playhead itself, with every long wait between them cut short. */
function withoutLongWaits(steps: readonly Step[], nowMs: number): { steps: Step[]; nowMs: number } {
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
