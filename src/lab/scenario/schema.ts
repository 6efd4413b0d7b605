import * as z from 'zod/mini';
import { type Lesson, lessonSchema } from '../lesson/schema.ts';
import { appSchema } from '../app/schema.ts';
import { challengeSchema } from '../challenge/schema.ts';
import { LIMITS } from '../limits.ts';
import { locksSchema } from '../locks/schema.ts';
import { programSchema } from '../programs/schema.ts';
import { SUPERVISOR_FIELDS } from '../supervision/schema.ts';
import type { Action, Step } from './action-schema.ts';
import { ADDRESSING_FIELDS, publish } from './addresses.ts';
import type { Condition } from './condition-schema.ts';
import {
  cpu,
  directives,
  duration,
  engine,
  fields,
  flag,
  keyName,
  list,
  name,
  oneOf,
  text,
  whole,
} from './fields.ts';
import { hostsSchema } from './hosts.ts';
import { importedSchema } from './imported.ts';
import { CLIENT_FIELDS, TRAFFIC_FIELDS } from './load-schema.ts';
import { type Variant, variantSchema } from './variants.ts';
import { MASTER_FIELDS } from './master-schema.ts';
import { NODE_WIRING_FIELDS, WIRING_FIELDS } from './wiring.ts';

export const FORMAT_VERSION = 1;

const MOST_VARIANTS = 16;
const MOST_EXPECTATIONS = 200;
const EPOCH = 'a time such as 2024-01-01T00:00:00Z';
const REPLICAS = `a whole number from 0 to ${LIMITS.nodes.toLocaleString('en')}, or a list with one for each master`;
const count = (min: number): z.ZodMiniOptional<z.ZodMiniNumber<number>> =>
  z.optional(whole(min, LIMITS.nodes));

const nodeOptions = fields({
  /** What its owner calls it. */
  label: z.optional(text),
  host: z.optional(name),
  engine: z.optional(engine),
  cpu: z.optional(cpu),
  autoRestart: z.optional(duration),
  ...SUPERVISOR_FIELDS,
  publish,
  replicaOf: z.optional(name),
  configFile: z.optional(oneOf('writable', 'readOnly', 'mounted', 'regenerated', 'none')),
  config: z.optional(directives),
  ...NODE_WIRING_FIELDS,
  ...MASTER_FIELDS,
});

const topology = fields({
  mode: oneOf('standalone', 'replication', 'sentinel', 'cluster'),
  masters: count(1),
  replicas: z.optional(z.union([whole(0, LIMITS.nodes), z.array(whole(0, LIMITS.nodes))], REPLICAS)),
  sentinels: count(1),
  quorum: count(1),
  spares: count(0),
  engine: z.optional(engine),
  cpu: z.optional(cpu),
  config: z.optional(directives),
  sentinelConfig: z.optional(directives),
  ...SUPERVISOR_FIELDS,
  ...ADDRESSING_FIELDS,
  ...WIRING_FIELDS,
  hosts: z.optional(hostsSchema),
  nodes: z.optional(z.record(z.string(), nodeOptions, 'settings by node, such as { r2: { host: b } }')),
});

const load = fields({
  name: z.optional(name),
  ...TRAFFIC_FIELDS,
  ...CLIENT_FIELDS,
  counter: z.optional(keyName),
});

/** Where the page opens it. Nothing else reads this. */
export const showSchema = fields({
  at: z.optional(duration),
  view: z.optional(name),
  selected: z.optional(name),
  details: z.optional(flag),
  /** The variant that is drawn beside the scenario, or `false` for none. */
  beside: z.optional(z.union([z.literal(false), text], 'the name of a variant, or false')),
});

/** Steps and conditions are left open here, as which fields one takes depends on its kind. */
export const scenarioSchema = fields({
  version: z.literal(FORMAT_VERSION, `${FORMAT_VERSION}`),
  title: z.optional(text),
  seed: z.optional(whole(0, Number.MAX_SAFE_INTEGER)),
  epoch: z.optional(z.iso.datetime({ offset: true, error: EPOCH }).check(z.regex(/^(19[7-9]|2[01])/, EPOCH))),
  start: z.optional(oneOf('settled', 'cold', 'booted')),
  topology,
  network: z.optional(
    fields({
      latency: z.optional(duration),
      jitter: z.optional(duration),
      zoneLatency: z.optional(duration),
    }),
  ),
  load: z.optional(list(load, LIMITS.loads, 'loads, such as [{ name: shop, rate: 500 }]')),
  programs: z.optional(
    list(
      programSchema,
      LIMITS.programs,
      `programs, such as [{ name: api, code: "await redis.incr('hits')" }]`,
    ),
  ),
  app: z.optional(appSchema),
  locks: z.optional(locksSchema),
  steps: z.optional(list(z.unknown(), LIMITS.steps, 'steps, such as [{ at: 5s, kill: m1 }]')),
  until: z.optional(duration),
  /** The key whose value the stage shows on each server. It has no effect on the run. */
  watch: z.optional(keyName),
  show: z.optional(showSchema),
  expect: z.optional(list(z.unknown(), MOST_EXPECTATIONS, 'conditions, such as [{ log: +switch-master }]')),
  variants: z.optional(
    list(
      variantSchema,
      MOST_VARIANTS,
      'variants, such as [{ name: lfu, topology: { config: { maxmemory-policy: allkeys-lfu } } }]',
    ),
  ),
  lesson: z.optional(lessonSchema),
  challenge: z.optional(challengeSchema),
  imported: z.optional(importedSchema),
});

export type Topology = z.output<typeof topology>;
export type Show = z.output<typeof showSchema>;
export type Mode = Topology['mode'];
export type NodeOptions = z.output<typeof nodeOptions>;

/** As people write it. */
export type ScenarioInput = Omit<z.input<typeof scenarioSchema>, 'steps'> & {
  steps?: (Action & { at: number | string })[];
};

/** Checked, with durations in milliseconds and steps in order of time. It is valid input too. */
export type Scenario = Omit<z.output<typeof scenarioSchema>, 'steps' | 'expect' | 'variants' | 'lesson'> & {
  steps?: Step[];
  expect?: Condition[];
  variants?: Variant[];
  lesson?: Lesson;
};

export const DEFAULT_SEED = 1;
export const DEFAULT_UNTIL_MS = 60_000;
