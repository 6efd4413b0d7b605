import type { Scenario } from '../../lab/scenario/schema.ts';
import type { Variant } from '../../lab/scenario/variants.ts';
import { overlay } from '../../shared/overlay.ts';
import { WHAT_IF } from '../../shared/variants.ts';
import type { View } from '../app/view.ts';
import { useLab } from '../state/hooks.ts';

const firstVariants = new WeakMap<Scenario, Variant | undefined>();

/** A list of all policies, say, has one that only repeats the scenario's own, and is not worth showing first. */
function firstVariantOf(scenario: Scenario): Variant | undefined {
  if (!firstVariants.has(scenario)) {
    const differs = ({ name: _, ...changes }: Variant): boolean =>
      JSON.stringify(overlay(scenario, changes)) !== JSON.stringify(scenario);
    firstVariants.set(scenario, scenario.variants?.find(differs));
  }
  return firstVariants.get(scenario);
}

/**
 * The variant that is drawn beside the run in that view, if any: the one that the viewer chose, or else their
 * what-if. Failing both it is a lesson's rival or the scenario's first, unless the view draws variants itself.
 */
export function useBeside(view: View | undefined): Variant | undefined {
  return useLab(({ frame, beside, rival }) => {
    if (!frame || !view) return undefined;
    const { scenario } = frame.kept;
    const named = (wanted: string | undefined): Variant | undefined =>
      scenario.variants?.find(({ name }) => name === wanted);
    const chosen = beside === false ? undefined : (named(beside) ?? named(WHAT_IF));
    if (chosen || view.comparesVariants) return chosen;
    if (scenario.lesson) return named(rival);
    return beside === false ? undefined : firstVariantOf(scenario);
  });
}
