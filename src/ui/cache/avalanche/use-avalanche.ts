import type { Avalanche } from '../../../lab/app/pictures/avalanche.ts';
import { useProbe } from '../../state/hooks.ts';
import { type Side, useRemedyVariant, useSides, useStepMs } from '../sides.tsx';

/** The scenario and its remedy, round one instant. */
export function useAvalanche(): Side<Avalanche>[] {
  const stepMs = useStepMs();
  const variant = useRemedyVariant();
  const own = useProbe('avalanche', { stepMs });
  const other = useProbe(
    'avalanche',
    variant === undefined ? undefined : { stepMs, scene: own?.scene ?? null },
    variant,
  );
  return useSides(own, other);
}

export function isOverloaded({ peakRate, capacity }: Avalanche): boolean {
  return peakRate > capacity;
}
