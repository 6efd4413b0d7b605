import type { Penetration } from '../../../lab/app/pictures/penetration.ts';
import { useProbe } from '../../state/hooks.ts';
import { type Side, useRemedyVariant, useSides, useStepMs } from '../sides.tsx';

/** A request takes about a millisecond, so its dot is given this long to cross the picture. */
export const CROSSING_MS = 900;

export function usePenetration(): Side<Penetration>[] {
  const query = { latestMs: useStepMs() === undefined ? CROSSING_MS : 0 };
  const variant = useRemedyVariant();
  return useSides(
    useProbe('penetration', query),
    useProbe('penetration', variant === undefined ? undefined : query, variant),
  );
}
