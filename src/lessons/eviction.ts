import type { EngineName } from '../shared/engines.ts';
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

/** Least recently modified: a read does not count as a use. */
const LRM_POLICIES = ['allkeys-lrm', 'volatile-lrm'] as const;
export const ENGINE_WITH_LRM: EngineName = 'redis-8.8';

export type Policy = (typeof POLICIES | typeof LRM_POLICIES)[number];

/** Those that every one of these engines has. */
export function policiesOf(...engines: (EngineName | undefined)[]): readonly Policy[] {
  return engines.every((engine) => engine === ENGINE_WITH_LRM) ? [...POLICIES, ...LRM_POLICIES] : POLICIES;
}

/** A variant for each policy. A node's own config wins over the shared one, so those that have a policy are overridden too. */
export function policyVariantsFor(
  nodes: Scenario['topology']['nodes'] = {},
  policies: readonly string[] = POLICIES,
): Variant[] {
  const withPolicy = Object.keys(nodes).filter((node) => nodes[node].config?.['maxmemory-policy']);
  return policies.map((name) => {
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
