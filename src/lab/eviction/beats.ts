import { msToNs, nsToMs } from '../../sim/time.ts';
import type { Moment, Moments } from '../history/moments.ts';
import type { ChoiceSeen } from './pool.ts';

/** Redis chooses and evicts at one instant. The picture tells that in beats, over the millisecond that follows. */
export type Beat = 'sample' | 'rank' | 'evict' | 'done';

const BEAT_MS = 0.28;
const BEAT_REAL_MS = 2800;

export function beatsOf({ source }: ChoiceSeen): Beat[] {
  return source === 'chance' ? ['sample', 'evict', 'done'] : ['sample', 'rank', 'evict', 'done'];
}

/** Has Auto dwell on that many beats in a row, and Next event stop at each. */
export function planBeats(moments: Moments, fromMs: number, count: number): Moment[] {
  const startOf = (index: number): number => nsToMs(msToNs(fromMs + index * BEAT_MS));
  return Array.from({ length: count }, (_, index) =>
    moments.stretch(startOf(index), startOf(index + 1), BEAT_REAL_MS, 'eviction'),
  );
}
