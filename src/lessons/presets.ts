import type { EngineName } from '../shared/engines.ts';
import { SHORT_TIMEOUT_MS } from '../shared/building.ts';
import type { Counts } from '../lab/scenario/roster.ts';
import type { Mode, ScenarioInput } from '../lab/scenario/schema.ts';

/** Slow enough that a hot key saturates a server at a rate that a browser simulates with ease. */
const CPU = 20;
const SHOP = { name: 'shop', rate: 500, keys: 10_000, zipf: 0.8, writes: 0.1 };

/** After a round without a winner, sentinels wait twice the failover timeout. By default that is six minutes. */
const VOTING = { 'down-after-milliseconds': 3000, 'failover-timeout': 5000 };
const SHOP_WITH_PRICE = { ...SHOP, counter: 'price' };

/** Timeouts are short, so that a fault tried by hand is soon noticed. */
export function playgroundOf(
  mode: Mode,
  counts: Partial<Counts>,
  hasTraffic: boolean,
  engine: EngineName = 'redis-8.8',
): ScenarioInput {
  const topology = {
    mode,
    ...counts,
    engine,
    ...(mode === 'sentinel' && { sentinelConfig: { 'down-after-milliseconds': SHORT_TIMEOUT_MS } }),
    ...(mode === 'cluster' && { config: { 'cluster-node-timeout': SHORT_TIMEOUT_MS } }),
  };
  return { version: 1, title: 'Playground', topology, ...(hasTraffic && { load: [SHOP] }) };
}

/** The labs that the page opens on. */
export const PRESETS = {
  sentinel: {
    version: 1,
    title: 'Sentinel',
    topology: { mode: 'sentinel', cpu: CPU, sentinelConfig: { 'down-after-milliseconds': 5000 } },
    load: [SHOP_WITH_PRICE],
  },
  cluster: {
    version: 1,
    title: 'Cluster',
    topology: {
      mode: 'cluster',
      cpu: CPU,
      config: { 'cluster-node-timeout': 5000, appendonly: 'yes', 'maxmemory-policy': 'allkeys-lru' },
    },
    load: [SHOP_WITH_PRICE],
  },
  votes: {
    version: 1,
    title: 'Sentinel votes',
    topology: { mode: 'sentinel', sentinelConfig: VOTING },
  },
  // The sentinels are so far apart that each stands for election before it hears that another has.
  splitVote: {
    version: 1,
    title: 'A split vote',
    topology: { mode: 'sentinel', sentinelConfig: VOTING },
    network: { latency: '150ms' },
    steps: [{ at: '1s', kill: 'm1' }],
  },
  growth: {
    version: 1,
    title: 'From 9 nodes to 11 and back',
    topology: { mode: 'cluster', replicas: 2, spares: 2, config: { 'cluster-node-timeout': 5000 } },
    load: [SHOP],
    steps: [
      { at: '2s', cli: '--cluster add-node n1 m1' },
      {
        at: '8s',
        cli: '--cluster reshard m1 --cluster-from all --cluster-to n1 --cluster-slots 4096 --cluster-yes',
      },
      { at: '26s', cli: '--cluster add-node n2 m1 --cluster-slave --cluster-master-id n1' },
      { at: '38s', cli: '--cluster del-node m1 n2' },
      { at: '40s', cli: '--cluster rebalance m1 --cluster-weight n1=0' },
      { at: '58s', cli: '--cluster del-node m1 n1' },
    ],
    until: '60s',
  },
  playground: playgroundOf('standalone', {}, false),
} satisfies Record<string, ScenarioInput>;
