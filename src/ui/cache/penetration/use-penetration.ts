import type { Penetration } from '../../../lab/app/pictures/penetration.ts';
import { type Side, useSides, useStepMs } from '../use-sides.ts';

/** A request takes about a millisecond, so its dot is given this long to cross the picture. */
export const CROSSING_MS = 900;

export function usePenetration(): Side<Penetration>[] {
  return useSides('penetration', { latestMs: useStepMs() === undefined ? CROSSING_MS : 0 });
}
