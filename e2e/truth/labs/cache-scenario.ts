import { readFileSync } from 'node:fs';
import type { Random } from '../../../src/sim/random.ts';
import { appServerNames, DATABASE_DEFAULTS } from '../../../src/lab/app/schema.ts';
import { checkScenario, checkVariant } from '../../../src/lab/scenario/check.ts';
import { readScenario } from '../../../src/lab/scenario/read.ts';
import { rosterOf } from '../../../src/lab/scenario/roster.ts';
import type { Scenario } from '../../../src/lab/scenario/schema.ts';
import { sharedWith, withSteps } from '../../../src/lab/scenario/variants.ts';
import { CACHE_LAB_IDS } from '../../../src/lessons/caching.ts';
import { drawSteps, type Fault, processFaults, serverFaults, TOPOLOGIES } from './faults.ts';

export const SPAN_MS = 6000;
/** The labs are scaled down to about this many callers a second, in the same proportion to their database. */
const RATE = 150;
const REMEDIES = {
  validate: true,
  cacheNull: true,
  allowList: true,
  bloom: { bitsPerId: 3, hashes: 2 },
  blockList: { misses: 5 },
  mutex: true,
  localMutex: true,
  neverExpire: true,
  refreshAhead: true,
  logicalExpiry: true,
  earlyRefresh: true,
  degrade: true,
  jitter: true,
  localCache: { ttl: 1000 },
  breaker: true,
  rateLimit: { rate: 20 },
  alert: true,
  replicas: true,
  copies: { count: 3 },
  topN: { count: 10, every: 1000 },
};

const labs = new Map<string, Scenario>();

export interface CacheRun {
  /** One of the Cache page's labs, with faults. */
  lab: Scenario;
  /** The run to check: one that Compare would list beside the lab, with more remedies ticked. */
  compared: Scenario;
  /** A window of `expect` whose edges fall between samples. */
  window: { after: number; before: number };
}

export async function drawCacheRun(
  random: Random,
  seed: number,
  ids: readonly string[] = CACHE_LAB_IDS,
): Promise<CacheRun> {
  const id = random.pick(ids);
  if (!labs.has(id)) labs.set(id, scaledDown(await readScenario(sourceOf(id))));
  const { variants = [], ...preset } = labs.get(id) as Scenario;
  const variant = random.pick([{ name: 'none' }, ...variants]);
  const isPlain = preset.topology.mode === 'standalone' && !variant.topology;
  const base = isPlain ? random.pick([preset.topology, ...Object.values(TOPOLOGIES)]) : preset.topology;
  // MEMORY STATS would count the latency histograms as data.
  const topology = {
    ...base,
    config: { ...(base as Scenario['topology']).config, 'latency-tracking': 'no' },
  };
  const app = { ...preset.app, servers: 1 + random.below(3), retries: random.below(3) };
  const calm = checkScenario({ ...preset, topology, app, seed, expect: undefined });
  const steps = [...(calm.steps ?? []), ...drawSteps(random, faultsOf(calm, random), SPAN_MS)];
  const lab = checkScenario({ ...calm, steps });

  const ticked = Array.from({ length: random.below(4) }, () => random.pick(Object.entries(REMEDIES)));
  const remedies = { ...(variant.app?.remedies as object), ...Object.fromEntries(ticked) };
  const after = random.below(SPAN_MS / 2) + 0.5;
  const window = { after, before: after + 1 + random.below(SPAN_MS / 2 - 1) };
  const changed = {
    ...variant,
    app: { ...variant.app, remedies },
    expect: [{ figure: 'queries', ...window }],
  };
  return { lab, compared: withSteps(checkVariant(lab, changed), sharedWith(changed, lab.steps)), window };
}

/** The page imports these files through its bundler. */
function sourceOf(id: string): string {
  const folder = id === 'retry-storm' ? 'incidents' : 'caching';
  return readFileSync(new URL(`../../../src/lessons/${folder}/${id}.yaml`, import.meta.url), 'utf8');
}

function faultsOf({ topology, app = {} }: Scenario, random: Random): Fault[][] {
  const servers = rosterOf(topology).filter(({ role }) => role !== 'sentinel');
  const apps = appServerNames(app);
  const node = random.pick(servers).name;
  return [
    servers.flatMap(({ name }) => serverFaults(name, apps)),
    [...processFaults('db', apps), ...processFaults(random.pick(apps), ['db', node])],
    [
      [{ expire: 'all', in: random.below(500) }],
      [{ expire: 'hot', in: random.below(500) }],
      [{ flush: 'all' }, { warm: 'all' }],
      [{ redis: 'kill' }, { redis: 'start' }],
      [
        { run: 'CONFIG SET maxmemory 1', node },
        { run: 'CONFIG SET maxmemory 0', node },
      ],
    ],
    [
      [
        { traffic: 'visitors', shed: random.fraction() },
        { traffic: 'visitors', shed: 0 },
      ],
      [
        { traffic: 'bot', rate: 80, absent: 1, malformed: 0.2, callers: 2 },
        { traffic: 'bot', rate: 0 },
      ],
      [{ traffic: 'editors', rate: 30, updates: 1, zipf: 1 }],
    ],
  ];
}

function scaledDown(scenario: Scenario): Scenario {
  const rates = [...JSON.stringify(scenario).matchAll(/"rate":(\d+)/g)].map(([, rate]) => Number(rate));
  const factor = Math.max(RATE, ...rates) / RATE;
  const scaled = JSON.parse(JSON.stringify(scenario), (name, value: unknown) =>
    name === 'rate' ? (value as number) / factor : value,
  ) as Scenario;
  const { cores, connections, queue, query, ...rest } = { ...DATABASE_DEFAULTS, ...scenario.app?.database };
  const fewer = (count: number): number => Math.ceil(count / factor);
  const database = {
    ...rest,
    cores: fewer(cores),
    connections: fewer(connections),
    queue: fewer(queue),
    query: (query * factor * fewer(cores)) / cores,
  };
  return {
    ...scaled,
    app: { ...scaled.app, items: Math.max(30, fewer(scenario.app?.items ?? 0)), database },
  };
}
