import type { Avalanche } from '../../../lab/app/pictures/avalanche.ts';
import { type Side, useSides, useStepMs } from '../use-sides.ts';

/** The scenario and its remedy, round one instant. */
export function useAvalanche(): Side<Avalanche>[] {
  const stepMs = useStepMs();
  return useSides(
    'avalanche',
    { stepMs },
    { variantQuery: (own) => ({ stepMs, scene: own?.scene ?? null }) },
  );
}

export function isOverloaded({ peakRate, capacity }: Avalanche): boolean {
  return peakRate > capacity;
}
