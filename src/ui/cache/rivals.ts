import type { AppOptions } from '../../lab/app/schema.ts';
import type { Scenario } from '../../lab/scenario/schema.ts';
import type { Variant } from '../../lab/scenario/variants.ts';
import { useController, useFrame, useLab } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { formatFigure } from './figures.ts';
import { describe, REMEDY_TEXT } from './remedy-text.ts';
import { CACHE_TEXT } from './text.ts';

export type RemedyName = keyof NonNullable<AppOptions['remedies']>;
export type Remedies = Partial<Record<RemedyName, boolean | Record<string, number | undefined>>>;

/** The variant that the picker edits. It goes by the names of its remedies. */
export const CHOSEN = 'chosen';

/** The scenario itself, or one of its variants. */
export interface Side {
  variant: string | undefined;
  label: string;
  price: string;
  remedies: Remedies;
}

const NO_VARIANTS: Variant[] = [];

function remediesOf({ app }: Scenario, variant?: Variant): Remedies {
  return { ...app?.remedies, ...(variant?.app?.remedies as Remedies | undefined) };
}

export function bloomOf({ bloom }: Remedies): { bitsPerId: number; hashes: number } {
  return { bitsPerId: 10, hashes: 7, ...(typeof bloom === 'object' && bloom) };
}

export function falsePositivesInTheory(remedies: Remedies): string {
  const { bitsPerId, hashes } = bloomOf(remedies);
  return formatFigure('falsePositiveRate', (1 - Math.exp(-hashes / bitsPerId)) ** hashes);
}

/** The scenario first. The next is the one that is shown beside it. */
export function useSides(): Side[] {
  const scenario = useFrame((frame) => frame.scenario);
  const ofRemedies = useText(REMEDY_TEXT);
  const text = useText(CACHE_TEXT);
  const asked = useLab((state) => state.rival);
  const variants = (scenario.variants ?? []).toSorted(
    (a, b) => Number(b.name === asked) - Number(a.name === asked),
  );
  return [undefined, ...variants].map((variant) => {
    const remedies = remediesOf(scenario, variant);
    const names =
      variant && variant.name !== CHOSEN
        ? [variant.name]
        : Object.keys(remedies).filter((name) => remedies[name as RemedyName]);
    const descriptions = names.map((name) => describe(ofRemedies, name));
    const theory = remedies.bloom ? text.inTheory(falsePositivesInTheory(remedies)) : '';
    const isAdded = variant && variant.name !== CHOSEN && Object.values(remediesOf(scenario)).some(Boolean);
    return {
      variant: variant?.name,
      label: (isAdded ? '+ ' : '') + (descriptions.map(([name]) => name).join(' + ') || text.none),
      price: [theory, ...descriptions.map(([, , price]) => price)].join(' ').trim(),
      remedies,
    };
  });
}

/** Puts a variant beside the scenario: one that it has, by name, or a new one. */
export function useCompare(): (wanted: string | Variant) => void {
  const controller = useController();
  const variants = useFrame((frame) => frame.scenario.variants ?? NO_VARIANTS);
  return (wanted) => {
    controller.store.setState({ rival: undefined });
    const first = typeof wanted === 'string' ? variants.find(({ name }) => name === wanted) : wanted;
    if (first)
      controller.attempt(
        controller.session.setVariants([first, ...variants.filter(({ name }) => name !== first.name)]),
      );
  };
}
