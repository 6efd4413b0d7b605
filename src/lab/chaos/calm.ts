import type { Condition } from '../scenario/condition-schema.ts';

export const CONVERGED: Condition = { check: 'converged' };
/** How often a run is looked at, while waiting for it to come to rest. */
export const LOOK_EVERY_MS = 2000;
/** Order must hold at this many looks in a row. */
const CALM_LOOKS = 2;

/** The wait for a deployment to come to rest, once all its faults are mended. */
export class WaitForCalm {
  private calmLooks = 0;

  constructor(private readonly patienceMs: number) {}

  /** Takes one look, that long after the last fault was mended. Says how the wait ends, if it ends now. */
  look(isCalm: boolean, waitedMs: number): 'calm' | 'givenUp' | undefined {
    this.calmLooks = isCalm ? this.calmLooks + 1 : 0;
    if (this.calmLooks >= CALM_LOOKS) return 'calm';
    return !isCalm && waitedMs > this.patienceMs ? 'givenUp' : undefined;
  }
}
