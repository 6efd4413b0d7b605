import { useState } from 'react';
import type { Stampede } from '../../../lab/app/pictures/stampede.ts';
import { type Side, useSides, useStepMs } from '../use-sides.ts';
import { useDrawnRuns } from '../variants.ts';

/** What the requests came to, which decides the words beside them. */
export type Shape =
  'calm' | 'failing' | 'first' | 'stampede' | 'waiting' | 'stale' | 'fallback' | 'ahead' | 'kept';

export function shapeOf({ figures, gap, expiry, nowMs, approach }: Stampede): Shape {
  const { queries, repeats, waiters, stale, fallbacks, failed } = figures;
  // A few waiters are not enough: while Redis is down, a lock holds hardly anyone back, and that is still a stampede.
  if (waiters > 0 && waiters >= queries - 1) return 'waiting';
  if (fallbacks > 0) return 'fallback';
  if (gap && stale > 0 && (gap.state === 'stale' || repeats === 0)) return 'stale';
  if (expiry && approach === 1 && !gap && failed === 0 && figures.misses === 0)
    return queries > 0 ? 'ahead' : nowMs > expiry.dueMs + 1 ? 'kept' : 'calm';
  if (repeats > 0) return 'stampede';
  if (failed > 0) return 'failing';
  return queries > 0 ? 'first' : 'calm';
}

/** The scenario and its remedy, round one expiry. `variant` is as in `useDrawnRuns`. */
export function useStampede(variant?: string | false): Side<Stampede>[] {
  const runs = useDrawnRuns(variant);
  // Whether a user's own code refreshes early is only known once it has.
  const [isCodeEarly, setCodeEarly] = useState(false);
  const query = {
    isEarly: isCodeEarly || runs.some((run) => run?.remedies.refreshAhead || run?.remedies.earlyRefresh),
    stepMs: useStepMs(),
  };
  const sides = useSides('stampede', query, {
    variantQuery: (own) => ({ ...query, expiry: own?.expiry ?? null }),
    variant,
  });
  const isEarlyNow = sides.some(({ run, answer }) => run.hasCode && answer?.hasEarlyQuery);
  if (isEarlyNow !== isCodeEarly) setCodeEarly(isEarlyNow);
  return sides;
}
