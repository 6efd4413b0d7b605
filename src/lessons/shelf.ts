import type { Action } from '../lab/scenario/action-schema.ts';
import type { ScenarioInput } from '../lab/scenario/schema.ts';
import { policyVariantsFor, TREND_STREAM } from './eviction.ts';

/** How many keys fit, from the smallest picture to the largest. */
export const SHELF_SIZES = [24, 48, 200, 500, 2000] as const;
export const SCANNER = 'crawler';
export const ADDER = 'you';

/** Most popular first. */
const GROCERIES =
  `bread milk eggs apple tea rice jam honey pear cocoa lemon oats wine kiwi grape nuts yam dates
  quince udon beans corn figs ham kale leek lime melon mint onion pasta peach peas plum soup soy tofu
  tuna cake cream basil beef chips cod`.split(/\s+/);
/** These have no TTL, so a volatile policy may not touch them. */
const STAPLES = ['salt', 'sugar', 'flour', 'oil'];
const ADDED = 'zest mango olive ginger walnut cherry garlic tomato papaya radish celery yogurt'.split(' ');

const EMPTY_SERVER_KB = 846;
/** For the buffers of a few connections. A large key takes more than this, so one key in means one key out. */
const BUFFERS_KB = 110;
const SCAN_SECONDS = 8;
const SCAN_LAPS = 5;
const MOST_SCANNED = 10_000;

/**
 * A cache with room for that many keys, which has been serving visitors for a while. A small one holds all
 * that they want, so nothing leaves until a key is added. A large one is in demand, and evicts all the time.
 */
export function shelfLab(size: number): ScenarioInput {
  const isNamed = size <= GROCERIES.length + STAPLES.length;
  const [valueSize, keyKb] = isNamed ? [120 * 1024, 128.1] : [4000, 4.11];
  const maxmemory = `${Math.round(EMPTY_SERVER_KB + (isNamed ? BUFFERS_KB : BUFFERS_KB / 2) + size * keyKb)}kb`;
  const cache = { writes: 0, fill: true, valueSize, connections: 1, warmUp: isNamed ? '90s' : '30s' };
  const visitors = isNamed
    ? { rate: size / 3, keys: size - STAPLES.length, zipf: 1.4 }
    : { rate: size * 0.4, keys: size * 40, zipf: 1.1 };
  return {
    version: 1,
    title: 'Eviction',
    seed: 2,
    topology: {
      mode: 'standalone',
      config: { maxmemory, 'maxmemory-policy': 'allkeys-lru', save: '', 'latency-tracking': 'no' },
    },
    load: [
      { name: TREND_STREAM, ...visitors, names: GROCERIES, ttl: '20m', ttlSpread: '39m', ...cache },
      { name: 'kitchen', rate: 0.3, keys: STAPLES.length, names: STAPLES, ...cache },
    ],
    variants: policyVariantsFor(),
  };
}

/** The size that a scenario was made with by `shelfLab`, if it was. */
export function shelfSizeOf({ load = [] }: Pick<ScenarioInput, 'load'>): number | undefined {
  const traffic = (loads: typeof load): string => loads.map(({ name, rate }) => `${name}/${rate}`).join();
  return SHELF_SIZES.find((size) => traffic(shelfLab(size).load ?? []) === traffic(load));
}

interface Values {
  valueSize?: number | string;
  ttl?: number | string;
  ttlSpread?: number | string;
}

/** What the scenario's own clients write, so that an added key is like the others. */
export function valuesOf({ app, load }: Pick<ScenarioInput, 'app' | 'load'>): Values {
  const writer: Values = app ?? load?.find(({ writes, fill }) => fill || writes !== 0) ?? {};
  const fields = ['valueSize', 'ttl', 'ttlSpread'] as const;
  return Object.fromEntries(
    fields.flatMap((field) => (writer[field] === undefined ? [] : [[field, writer[field]]])),
  );
}

/** One SET, of a key with a name that the earlier ones did not have. */
export function addition(earlierCount: number, values: Values): Action {
  const key = ADDED[earlierCount] ?? `new:${earlierCount + 1}`;
  return { load: ADDER, key, writes: 1, rate: 1, requests: 1, connections: 1, ...values };
}

/** A crawler that reads, and so caches, several times as many keys as fit, once each. */
export function scan(keyCount: number, values: Values): Action {
  const requests = Math.min(MOST_SCANNED, SCAN_LAPS * Math.max(SHELF_SIZES[0], keyCount));
  const rate = requests / SCAN_SECONDS;
  return { load: SCANNER, scan: true, fill: true, writes: 0, rate, requests, connections: 1, ...values };
}
