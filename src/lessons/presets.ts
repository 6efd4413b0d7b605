import type { ScenarioInput } from '../lab/scenario/schema.ts';

/** Slow enough that a hot key saturates a server at a rate that a browser simulates with ease. */
const CPU = 20;
const SHOP = { name: 'shop', rate: 500, keys: 10_000, zipf: 0.8, writes: 0.1 };

/** The labs that the page opens on. */
export const PRESETS = {
  sentinel: {
    version: 1,
    title: 'Sentinel',
    topology: { mode: 'sentinel', cpu: CPU, sentinelConfig: { 'down-after-milliseconds': 5000 } },
    load: [SHOP],
  },
  cluster: {
    version: 1,
    title: 'Cluster',
    topology: {
      mode: 'cluster',
      cpu: CPU,
      config: { 'cluster-node-timeout': 5000, appendonly: 'yes', 'maxmemory-policy': 'allkeys-lru' },
    },
    load: [SHOP],
  },
  playground: { version: 1, title: 'Playground', topology: { mode: 'standalone' } },
} satisfies Record<string, ScenarioInput>;
