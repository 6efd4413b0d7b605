import * as z from 'zod/mini';
import { APP_ACTION_FIELDS } from '../app/schema.ts';
import { LIMITS } from '../limits.ts';
import { BREAKPOINT_FIELDS } from '../locks/schema.ts';
import {
  bandwidth,
  cpu,
  directives,
  duration,
  flag,
  name,
  number,
  oneOf,
  period,
  shift,
  text,
} from './fields.ts';
import { CLIENT_FIELDS, TRAFFIC_FIELDS } from './load-schema.ts';

const GROUPS = 'two lists of names, such as [[m1, shop], [r1, r2]]';
const group = z.array(name, GROUPS).check(z.minLength(1, GROUPS));

/** Every action, under the field that names it. A button, a step and an API call all make one of these. */
export const ACTION_FIELDS = {
  kill: { kill: name },
  stop: { stop: name },
  restart: { restart: name, wipe: z.optional(flag) },
  pause: { pause: name },
  resume: { resume: name },
  powerOff: { powerOff: name },
  powerOn: { powerOn: name },
  cut: { cut: z.tuple([group, group], GROUPS), oneWay: z.optional(flag) },
  heal: { heal: oneOf('all') },
  slow: {
    slow: name,
    latency: z.optional(duration),
    bandwidth: z.optional(bandwidth),
    cpu: z.optional(cpu),
    fsync: z.optional(duration),
  },
  unslow: { unslow: name },
  shiftClock: { shiftClock: name, by: shift },
  hotKey: { hotKey: text, rate: number(0, LIMITS.requestsPerSecond) },
  load: { load: name, ...TRAFFIC_FIELDS, ...CLIENT_FIELDS },
  add: {
    add: name,
    role: z.optional(oneOf('server', 'sentinel')),
    replicaOf: z.optional(name),
    host: z.optional(name),
    config: z.optional(directives),
  },
  replace: { replace: name },
  remove: { remove: name },
  run: {
    run: text,
    node: name,
    follow: z.optional(flag),
    client: z.optional(name),
    timeout: z.optional(period),
  },
  cli: {
    cli: text,
    node: z.optional(name),
    client: z.optional(name),
    input: z.optional(text),
    timeout: z.optional(period),
  },
  ...APP_ACTION_FIELDS,
  breakpoint: BREAKPOINT_FIELDS,
  hangUp: { hangUp: name },
};

export type Verb = keyof typeof ACTION_FIELDS;
export const VERBS = Object.keys(ACTION_FIELDS) as Verb[];

type SchemaOf<V extends Verb> = z.ZodMiniObject<(typeof ACTION_FIELDS)[V], z.core.$strict>;
/** Checked, with durations in milliseconds. */
export type ActionOf<V extends Verb> = z.output<SchemaOf<V>>;
export type CheckedAction = { [V in Verb]: ActionOf<V> }[Verb];
/** As people write it. */
export type Action = { [V in Verb]: z.input<SchemaOf<V>> }[Verb];
export type Step = CheckedAction & { at: number };

export function verbOf(action: object): Verb | undefined {
  return VERBS.find((verb) => verb in action);
}
