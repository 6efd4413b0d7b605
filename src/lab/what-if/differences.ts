import { isMapping } from '../../shared/mapping.ts';
import type { Step } from '../scenario/action-schema.ts';
import { checkVariant } from '../scenario/check.ts';
import type { Scenario } from '../scenario/schema.ts';
import { absentSteps, type Variant } from '../scenario/variants.ts';
import { isChangedLater, overridesOf } from './change.ts';
import { SETTING_GROUPS, type SettingPath, settingOf } from './settings.ts';

export interface SettingDifference {
  /** Its path, with dots. */
  setting: string;
  /** Undefined where no one value holds for the whole run. */
  from: unknown;
  to: unknown;
}

/** Without `from` the step is added, and without `to` it is left out. */
export interface StepDifference {
  from?: Step;
  to?: Step;
  /** The run has no such step, so this changes nothing. */
  isAbsent?: boolean;
}

export type Difference = SettingDifference | StepDifference;

/** All that sets a variant apart from the run that has that recording. */
export function differencesOf(recording: Scenario, variant: Variant): Difference[] {
  const changed = checkVariant(recording, variant);
  const paths = SETTING_GROUPS.flatMap((group) => leavesOf(variant[group], [group]));
  const implied = new Set(
    paths.flatMap((path) => overridesOf(recording, path)).map((path) => path.join('.')),
  );
  const absent = absentSteps(variant, recording.steps);
  const ofStep = (from: Step, to?: Step): StepDifference => ({ from, to, isAbsent: absent.includes(from) });
  return [
    ...paths
      .map((path) => settingDifference(recording, path, settingOf(changed, path)))
      .filter(({ setting }) => !implied.has(setting)),
    ...(variant.without ?? []).map((step) => ofStep(step)),
    ...(variant.instead ?? []).map((each) => ofStep(each.of, each.do)),
    ...(changed.steps ?? []).map((to) => ({ to })),
  ];
}

export function settingDifference(recording: Scenario, path: SettingPath, to: unknown): SettingDifference {
  const isUniform = !isChangedLater(recording, path) && overridesOf(recording, path).length === 0;
  return { setting: path.join('.'), from: isUniform ? settingOf(recording, path) : undefined, to };
}

/** A remedy counts as one setting, whatever it holds. */
function leavesOf(value: unknown, path: SettingPath): SettingPath[] {
  if (value === undefined) return [];
  if (!isMapping(value) || path.at(-2) === 'remedies') return [path];
  return Object.entries(value).flatMap(([field, inner]) => leavesOf(inner, [...path, field]));
}
