import type { ScenarioInput } from '../lab/scenario/schema.ts';

export const POLICIES = [
  'allkeys-lru',
  'allkeys-lfu',
  'allkeys-random',
  'volatile-lru',
  'volatile-lfu',
  'volatile-random',
  'volatile-ttl',
  'noeviction',
] as const;

export const POLICY_VARIANTS = POLICIES.map((name) => ({
  name,
  topology: { config: { 'maxmemory-policy': name } },
}));

/** A crawler that reads every item once, three times as fast as the visitors. */
export const SCAN = { traffic: 'crawler', rate: 600, scan: 1 };
export const TREND_STREAM = 'visitors';

/** Room for about 500 of 20,000 items. They are large, so that buffers take little of the memory. */
export const EVICTION_LAB = {
  version: 1,
  title: 'Eviction',
  topology: { mode: 'standalone', config: { maxmemory: '3mb', 'maxmemory-policy': 'allkeys-lru', save: '' } },
  app: {
    servers: 1,
    items: 20_000,
    valueSize: 4000,
    ttl: '15m',
    warm: false,
    database: { query: '1ms' },
    traffic: { [TREND_STREAM]: { rate: 200, zipf: 1.1 } },
  },
  variants: POLICY_VARIANTS,
} satisfies ScenarioInput;
