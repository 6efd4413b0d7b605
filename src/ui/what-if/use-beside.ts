import type { Variant } from '../../lab/scenario/variants.ts';
import { WHAT_IF } from '../../shared/variants.ts';
import type { View } from '../app/subject.ts';
import { useLab } from '../state/hooks.ts';

/**
 * The variant that is drawn beside the run in that view, if any: the one that the viewer chose, or else their
 * what-if. Failing both it is the scenario's first, or a lesson's rival, unless the view draws variants itself.
 */
export function useBeside(view: View | undefined): Variant | undefined {
  return useLab(({ frame, beside, rival }) => {
    if (!frame || !view || beside === false) return undefined;
    const { variants = [], lesson } = frame.kept.scenario;
    const named = (wanted: string | undefined): Variant | undefined =>
      variants.find(({ name }) => name === wanted);
    const unasked = lesson ? named(rival) : variants[0];
    return named(beside) ?? named(WHAT_IF) ?? (view.comparesVariants ? undefined : unasked);
  });
}
