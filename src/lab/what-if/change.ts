import { nested, overlay } from '../../shared/overlay.ts';
import { WHAT_IF } from '../../shared/variants.ts';
import { noteAction, problemsWithAction } from '../actions/actions.ts';
import type { Action, Step } from '../scenario/action-schema.ts';
import { checkScenario, checkVariant } from '../scenario/check.ts';
import { Inventory } from '../scenario/inventory.ts';
import { InputError, refuse } from '../scenario/problems.ts';
import type { Scenario } from '../scenario/schema.ts';
import { absentSteps, isSameStep, sharedWith, type Variant, withSteps } from '../scenario/variants.ts';
import { isDirective, pathNamed, type SettingPath, settingOf, valueAt } from './settings.ts';

/** One thing to do differently: a setting by its name, or a step. A step with nothing `instead` is left out. */
export type Change =
  { setting: string; value: string | number } | { step: Step; instead?: Action & { at?: number | string } };

/** The variant that makes that change to a run. Throws an InputError if it cannot be run, or would change nothing. */
export function whatIfOf(recording: Scenario, change: Change): Variant {
  if ('step' in change) {
    const { step, instead } = change;
    const variant = checked(
      recording,
      instead ? { instead: [{ of: step, do: instead }] } : { without: [step] },
    );
    requireEffect(recording, variant);
    return variant;
  }
  const path = pathNamed(recording, change.setting);
  const value = typeof change.value === 'string' ? valueTyped(change.value, path) : change.value;
  const paths = [path, ...overridesOf(recording, path)];
  const variant = checked(recording, paths.map((each) => nested(each, value)).reduce(overlay));
  const [before, after] = [recording, checkVariant(recording, variant)].map((each) => settingOf(each, path));
  if (paths.length === 1 && !isChangedLater(recording, path) && isAlike(before, after))
    refuse(`${path.join('.')} is ${String(change.value)} in this run already, so nothing would differ`);
  return variant;
}

/** A command may have set it since, so the value that it starts with does not describe the run. */
export function isChangedLater({ steps = [] }: Scenario, path: SettingPath): boolean {
  const name = path[path.length - 1].toLowerCase();
  if (path[0] === 'load')
    return steps.some((step) => 'load' in step && step.load === path[1] && name in step);
  return steps.some((step) => {
    const line = 'run' in step ? step.run : 'cli' in step ? step.cli : '';
    return /\b(config|sentinel)\s+set\b/i.test(line) && line.toLowerCase().split(/\s+/).includes(name);
  });
}

/** A node's own settings win over the shared ones, so a change to all nodes must change those too. */
export function overridesOf({ topology }: Scenario, path: SettingPath): SettingPath[] {
  const [group, ...rest] = path;
  if (group !== 'topology') return [];
  return Object.entries(topology.nodes ?? {})
    .filter(([, options]) => valueAt(options, rest) !== undefined)
    .map(([node]) => [group, 'nodes', node, ...rest]);
}

/** As a scenario file would read it. A directive may be set to nothing, as `save` is to turn it off. */
function valueTyped(text: string, path: SettingPath): unknown {
  const typed = text.trim();
  if (typed === '' && !isDirective(path)) refuse(`expected a value for ${path.join('.')}`);
  try {
    return JSON.parse(typed);
  } catch {
    return typed;
  }
}

/** A directive's value may be a number in one place and its digits in another. */
function isAlike(one: unknown, other: unknown): boolean {
  const spelt = (value: unknown): string => (typeof value === 'string' ? value : JSON.stringify(value));
  return spelt(one) === spelt(other);
}

function checked(recording: Scenario, fields: unknown): Variant {
  const variants = [{ name: WHAT_IF, ...(fields as object) }];
  try {
    const scenario = { ...recording, steps: undefined, expect: undefined, lesson: undefined, variants };
    return (checkScenario(scenario).variants as Variant[])[0];
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    // The user has named a setting or a step, and knows nothing of the variant that holds it.
    const problems = error.problems.map(({ path, message }) => ({
      path: path.slice(path[2] === 'instead' ? 5 : 2),
      message,
    }));
    throw new InputError(problems);
  }
}

function requireEffect(recording: Scenario, variant: Variant): void {
  if (absentSteps(variant, recording.steps).length > 0) refuse('this run has no such action');
  const [replacement] = variant.instead ?? [];
  if (!replacement) return;
  if (isSameStep(replacement.of, replacement.do))
    refuse('that is what happens in this run already, so nothing would differ');
  const { steps = [] } = withSteps(checkVariant(recording, variant), sharedWith(variant, recording.steps));
  const inventory = new Inventory(recording);
  for (const step of steps) {
    const problems = problemsWithAction(step, inventory);
    if (problems.length === 0) noteAction(step, inventory);
    else if (step === replacement.do) throw new InputError(problems);
  }
}
