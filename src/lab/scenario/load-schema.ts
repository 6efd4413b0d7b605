import * as z from 'zod/mini';
import { LIMITS } from '../limits.ts';
import { flag, keyName, list, name, number, oneOf, period, size, text, whole } from './fields.ts';

const MOST_NAMES = 1000;
const LONGEST_WARM_UP_MS = 600_000;

/** What a running load can be told to change. */
export const TRAFFIC_FIELDS = {
  rate: z.optional(number(0, LIMITS.requestsPerSecond)),
  keys: z.optional(whole(1, LIMITS.keys)),
  zipf: z.optional(number(0, 5)),
  writes: z.optional(number(0, 1)),
  valueSize: z.optional(size),
  ttl: z.optional(period),
  ttlSpread: z.optional(period),
  key: z.optional(text),
  names: z.optional(list(keyName, MOST_NAMES, 'keys, such as [apple, bread]')),
  shift: z.optional(whole(0, LIMITS.keys)),
  fill: z.optional(flag),
  scan: z.optional(flag),
  requests: z.optional(whole(1, LIMITS.keys)),
};

/** What it reads when it starts. */
export const CLIENT_FIELDS = {
  host: z.optional(name),
  node: z.optional(name),
  timeout: z.optional(period),
  retries: z.optional(whole(0, 100)),
  connections: z.optional(whole(1, 10_000)),
  readFrom: z.optional(oneOf('master', 'replicas')),
  refresh: z.optional(oneOf('on-error', 'subscribe', 'never')),
  warmUp: z.optional(z.pipe(period, z.number().check(z.lte(LONGEST_WARM_UP_MS, 'a duration of up to 10m')))),
};

export const LOAD_DEFAULTS = {
  rate: 100,
  keys: 10_000,
  zipf: 0,
  writes: 0.1,
  valueSize: 32,
  timeout: 1000,
  retries: 2,
  connections: 64,
  readFrom: 'master',
  refresh: 'on-error',
} as const;

type LoadFields = typeof TRAFFIC_FIELDS & typeof CLIENT_FIELDS;
export type LoadOptions = z.output<z.ZodMiniObject<LoadFields>>;
