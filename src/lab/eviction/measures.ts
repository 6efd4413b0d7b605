import type { EvictionPolicy } from '../../redis/eviction/victims.ts';
import type { Server } from '../../redis/server/server.ts';
import { type Entry, NEVER } from '../../redis/store/value.ts';

/** What a policy judges keys by: seconds idle, the LFU counter, or seconds to live. */
export type Measure = 'idle' | 'frequency' | 'ttl';

export function measureOf(policy: EvictionPolicy): Measure {
  return policy.endsWith('lfu') ? 'frequency' : policy === 'volatile-ttl' ? 'ttl' : 'idle';
}

export function amountOf({ usage, nowMs }: Server, entry: Entry, measure: Measure): number {
  if (measure === 'ttl') return entry.expiresAtMs === NEVER ? 0 : (Number(entry.expiresAtMs) - nowMs) / 1000;
  return measure === 'idle' ? usage.idleSeconds(entry) : usage.frequency(entry);
}

/** Whether a key with the first amount should go before one with the second, by the whole units that are shown. */
export function goesSooner(measure: Measure, amount: number, other: number): boolean {
  const lead = Math.round(amount) - Math.round(other);
  return measure === 'idle' ? lead > 0 : lead < 0;
}
