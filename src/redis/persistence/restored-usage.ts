import type { Usage } from '../store/usage.ts';
import type { KeyDetails } from './rdb/read-snapshot.ts';

/** A key's usage from a file or RESTORE. Only the measure that the eviction policy goes by is kept. */
export function restoredUsage(usage: Usage, { frequency, idleSeconds }: KeyDetails): number {
  if (usage.countsFrequency)
    return frequency === undefined ? usage.ofNewKey() : usage.withFrequency(frequency);
  return usage.withIdleSeconds(idleSeconds ?? 0);
}
