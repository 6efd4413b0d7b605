import { useMemo } from 'react';
import { type Experiment, experimentFor } from '../../sharding/comparison.ts';
import { useLab } from '../state/hooks.ts';
import { useKept } from '../storage/use-kept.ts';

/** What the user has made of one setup. A lesson's next caption brings another. */
export interface Choices extends Experiment {
  setup: string;
  chosenId: number;
  cascades: boolean;
  typedKey: string;
}

export type Choose = (changed: Partial<Choices>) => void;

const PAGE_SETUP = { nodes: 3 };

export function useChoices(): [Choices, Choose] {
  const ofLesson = useLab((state) => state.sharding);
  const [kept, keep] = useKept<Choices | undefined>('sharding.choices', undefined);
  const opening = useMemo(
    () => ({
      ...experimentFor(ofLesson ?? { ...PAGE_SETUP, points: 1 }),
      setup: JSON.stringify(ofLesson ?? PAGE_SETUP),
      chosenId: 0,
      cascades: ofLesson?.cascade ?? false,
      typedKey: '',
    }),
    [ofLesson],
  );
  const choices = kept?.setup === opening.setup ? { ...opening, ...kept } : opening;
  return [choices, (changed) => keep({ ...choices, ...changed })];
}

/** Moves of one node in a row are one change, so that its misses count from where the node began. */
export function withMove(
  { changes, cascades }: Choices,
  { id, weight }: { id: number; weight: number },
  position: number,
): Experiment['changes'] {
  const last = changes.at(-1);
  const isSameMove = last?.id === id && last.position !== undefined;
  return [...changes.slice(0, isSameMove ? -1 : undefined), { id, weight, position, cascades }];
}
