import type { Scenario, ScenarioInput } from '../lab/scenario/schema.ts';
import type { Variant } from '../lab/scenario/variants.ts';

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

/** A variant for each policy. A node's own config wins over the shared one, so those that have a policy are overridden too. */
export function policyVariantsFor(nodes: Scenario['topology']['nodes'] = {}): Variant[] {
  const withPolicy = Object.keys(nodes).filter((node) => nodes[node].config?.['maxmemory-policy']);
  return POLICIES.map((name) => {
    const config = { 'maxmemory-policy': name };
    const overrides = Object.fromEntries(withPolicy.map((node) => [node, { config }]));
    return { name, topology: { config, ...(withPolicy.length > 0 && { nodes: overrides }) } };
  });
}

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
  variants: policyVariantsFor(),
} satisfies ScenarioInput;
