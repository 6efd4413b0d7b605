import type { AppOptions } from '../../lab/app/schema.ts';
import type { Scenario } from '../../lab/scenario/schema.ts';
import type { Variant } from '../../lab/scenario/variants.ts';
import { BLOOM_DEFAULTS } from '../../shared/cache.ts';
import { overlay } from '../../shared/overlay.ts';
import { useController, useFrame, useLab } from '../state/hooks.ts';
import { useText } from '../text/text.ts';
import { formatFigure } from './figures.ts';
import { describe, REMEDY_TEXT } from './remedy-text.ts';
import { CACHE_TEXT } from './text.ts';

export type RemedyName = keyof NonNullable<AppOptions['remedies']>;
export type Remedies = Partial<Record<RemedyName, boolean | Record<string, number | undefined>>>;

/** By the problem that each is for. */
export const REMEDIES_FOR = {
  breakdown: [
    'mutex',
    'localMutex',
    'logicalExpiry',
    'neverExpire',
    'refreshAhead',
    'earlyRefresh',
    'degrade',
  ],
  avalanche: ['jitter', 'rateLimit', 'breaker', 'localCache', 'alert'],
  penetration: ['cacheNull', 'bloom', 'allowList', 'validate', 'blockList'],
  consistency: ['updateCache', 'deleteFirst', 'deleteAgain'],
  other: ['replicas', 'copies', 'topN'],
} satisfies Record<string, RemedyName[]>;

/** The picker's variant is `chosen`, or `failover+chosen` when it adds remedies to the variant `failover`. */
const CHOSEN = 'chosen';
/** The variant in which the page keeps a user's own `get(id)`. */
export const CODE_VARIANT = 'code';
const ADDED_TO = `+${CHOSEN}`;

/** The scenario itself, or one of its variants. */
export interface ComparedRun {
  variant: string | undefined;
  label: string;
  /** What its remedies do, and what that costs. */
  does: string;
  price: string;
  remedies: Remedies;
  /** It reads through a user's own `get(id)`. */
  hasCode: boolean;
}

const NO_VARIANTS: Variant[] = [];

function remediesOf({ app }: Scenario, variant?: Variant): Remedies {
  return overlay(app?.remedies ?? {}, variant?.app?.remedies ?? {}) as Remedies;
}

export function bloomOf({ bloom }: Remedies): typeof BLOOM_DEFAULTS {
  return { ...BLOOM_DEFAULTS, ...(typeof bloom === 'object' && bloom) };
}

export function falsePositivesInTheory(remedies: Remedies): string {
  const { bitsPerId, hashes } = bloomOf(remedies);
  return formatFigure('falsePositiveRate', (1 - Math.exp(-hashes / bitsPerId)) ** hashes);
}

/**
 * A copy of the variant with these remedies in place of its own. It keeps its other settings, such as its topology
 * or its steps. A variant that runs a user's code is not copied: the remedies then go in a new, empty one.
 */
function withRemedies(variant: Variant | undefined, remedies: Remedies): Variant {
  const {
    name = CHOSEN,
    expect: _,
    app = {},
    ...rest
  } = variant?.app?.code ? ({} as Partial<Variant>) : (variant ?? {});
  const { remedies: _old, ...appSettings } = app;
  const isOnlyRemedies = Object.values({ ...rest, ...appSettings }).every((each) => each === undefined);
  return {
    ...rest,
    name: isOnlyRemedies ? CHOSEN : name.endsWith(ADDED_TO) ? name : name + ADDED_TO,
    app: { ...appSettings, remedies },
  };
}

/** What a run is called after: its variant's name, its remedies, or both. */
function namesOf({ name = CHOSEN }: Partial<Variant> = {}, remedies: Remedies): string[] {
  const chosen = Object.keys(remedies).filter((each) => remedies[each as RemedyName]);
  if (name.endsWith(ADDED_TO)) return [name.slice(0, -ADDED_TO.length), ...chosen];
  return name === CHOSEN ? chosen : [name];
}

/** The scenario first. The next is the one that is shown beside it. */
export function useComparedRuns(): ComparedRun[] {
  const scenario = useFrame((frame) => frame.scenario);
  const ofRemedies = useText(REMEDY_TEXT);
  const text = useText(CACHE_TEXT);
  const asked = useLab((state) => state.rival);
  const variants = (scenario.variants ?? []).toSorted(
    (a, b) => Number(b.name === asked) - Number(a.name === asked),
  );
  const hasOwnRemedies = Object.values(remediesOf(scenario)).some(Boolean);
  return [undefined, ...variants].map((variant) => {
    const remedies = remediesOf(scenario, variant);
    const hasCode = Boolean(variant?.app?.code ?? scenario.app?.code);
    const names = hasCode && !variant ? [CODE_VARIANT] : namesOf(variant, remedies);
    const descriptions = names.map((name) => describe(ofRemedies, name));
    const theory = remedies.bloom ? text.inTheory(falsePositivesInTheory(remedies)) : '';
    const isAdded =
      hasOwnRemedies && !hasCode && variant && variant.name !== CHOSEN && !variant.name.endsWith(ADDED_TO);
    return {
      variant: variant?.name,
      label: (isAdded ? '+ ' : '') + (descriptions.map(([name]) => name).join(' + ') || text.none),
      does: descriptions.map(([, does]) => does).join(' '),
      price: [theory, ...descriptions.map(([, , price]) => price)].join(' ').trim(),
      remedies,
      hasCode,
    };
  });
}

/**
 * The scenario, and the variant beside it: the one that is `named`, none if that is false, or else the first.
 * Where a lesson's captions choose the variant, by their field `rival`, none is drawn before one has been chosen.
 */
export function useDrawnRuns(named?: string | false): [own: ComparedRun, other?: ComparedRun] {
  const [own, ...others] = useComparedRuns();
  const other = others.find(({ variant }) => named === undefined || variant === named);
  const doesLessonChoose = useFrame(({ scenario }) => scenario.lesson?.captions.some(({ rival }) => rival));
  const chosen = useLab((state) => state.rival);
  return other && (!doesLessonChoose || named || other.variant === chosen) ? [own, other] : [own];
}

/** Puts the variant of that name beside the scenario or, given remedies, a copy of it that has those. */
export function useCompare(): (name: string | undefined, remedies?: Remedies) => void {
  const controller = useController();
  const variants = useFrame((frame) => frame.scenario.variants ?? NO_VARIANTS);
  const hasCode = useFrame(({ scenario }) => Boolean(scenario.app?.code));
  return (name, remedies) => {
    const named = variants.find((each) => each.name === name);
    const chosen = remedies && withRemedies(named, remedies);
    const first = chosen && hasCode ? { ...chosen, app: { ...chosen.app, code: '' } } : (chosen ?? named);
    controller.store.setState(({ frame }) => ({ rival: frame?.scenario.lesson && first?.name }));
    if (first)
      controller.attempt(
        controller.session.setVariants([first, ...variants.filter((each) => each.name !== first.name)]),
      );
  };
}
