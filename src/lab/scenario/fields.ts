import * as z from 'zod/mini';
import { NAME_PATTERN } from '../../shared/names.ts';
import { ENGINE_NAMES } from '../../shared/engines.ts';
import { LIMITS } from '../limits.ts';

// Each field's error message is a phrase for what it allows: "expected …".

const UNIT_MS: Record<string, number> = {
  us: 0.001,
  µs: 0.001,
  ms: 1,
  s: 1000,
  m: 60_000,
  h: 3_600_000,
  d: 86_400_000,
};
const UNIT_BYTES: Record<string, number> = {
  b: 1,
  kb: 2 ** 10,
  mb: 2 ** 20,
  gb: 2 ** 30,
  kbit: 125,
  mbit: 125e3,
  gbit: 125e6,
};

export type Quantity = z.ZodMiniType<number, number | string>;

function quantity(units: Record<string, number>, min: number, max: number, allowed: string): Quantity {
  const convert = (value: number | string): number => {
    if (typeof value === 'number') return value;
    const [, amount, unit] =
      /^\s*([+-]?(?:\d+\.?\d*|\.\d+))\s*([a-zµ%]*)(?:\/s)?\s*$/.exec(value.toLowerCase()) ?? [];
    // To the nanosecond, without the dust that multiplying leaves.
    return Number((Number(amount) * (unit === '' ? 1 : units[unit])).toFixed(6));
  };
  return z.pipe(
    z.pipe(z.union([z.number(), z.string()], allowed), z.transform(convert)),
    between(min, max, allowed),
  );
}

function between(min: number, max: number, allowed: string): z.ZodMiniNumber<number> {
  return z.number(allowed).check(z.gte(min, allowed), z.lte(max, allowed));
}

export function number(min: number, max: number): z.ZodMiniNumber<number> {
  return between(min, max, `a number from ${min} to ${max.toLocaleString('en')}`);
}

export function whole(min: number, max: number): z.ZodMiniNumber<number> {
  const allowed = `a whole number from ${min} to ${max.toLocaleString('en')}`;
  return between(min, max, allowed).check(z.refine(Number.isInteger, allowed));
}

export function oneOf<const T extends string>(...choices: [T, ...T[]]): z.ZodMiniType<T, T> {
  return z.literal(choices, choices.length > 1 ? `one of ${choices.join(', ')}` : choices[0]);
}

export const engine = oneOf(...ENGINE_NAMES);

/** A mapping that takes no other fields than these. */
export function fields<Shape extends z.core.$ZodLooseShape>(
  shape: Shape,
): z.ZodMiniObject<Shape, z.core.$strict> {
  return z.strictObject(shape, `the fields ${Object.keys(shape).join(', ')}`);
}

export function list<T extends z.ZodMiniType>(item: T, most: number, of: string): z.ZodMiniArray<T> {
  const allowed = `a list of up to ${most.toLocaleString('en')} ${of}`;
  return z.array(item, allowed).check(z.maxLength(most, allowed));
}

/** A mapping from names. */
export function named<T extends z.ZodMiniType>(
  value: T,
  most: number,
  of: string,
): z.ZodMiniRecord<z.ZodMiniString, T> {
  const allowed = `up to ${most.toLocaleString('en')} ${of}`;
  return z
    .record(z.string(), value, allowed)
    .check(z.refine((all) => Object.keys(all).length <= most, allowed));
}

/** Milliseconds. */
export const duration = quantity(
  UNIT_MS,
  0,
  LIMITS.runMs,
  'milliseconds or a duration such as 0.2ms, 5s or 6m, from 0 to 7d',
);
export const period = quantity(
  UNIT_MS,
  1,
  LIMITS.runMs,
  'milliseconds or a duration such as 250ms or 5s, from 1ms to 7d',
);
export const shift = quantity(
  UNIT_MS,
  -LIMITS.clockShiftMs,
  LIMITS.clockShiftMs,
  'milliseconds or a duration such as 60s or -1h, within ten years',
);
/** Bytes a second. */
export const bandwidth = quantity(UNIT_BYTES, 1, 2 ** 40, 'bytes a second, or a rate such as 4mb or 100mbit');
export const size = quantity(UNIT_BYTES, 0, LIMITS.valueBytes, 'bytes, or a size such as 35kb, up to 16mb');
export const memory = quantity(UNIT_BYTES, 0, 2 ** 40, 'bytes, or a size such as 8mb');
/** From 0 to 1. */
export const share = quantity({ '%': 0.01 }, 0, 1, 'a share from 0 to 1, or a percentage such as 95%');
export const cpu = number(0.01, 100_000);
export const flag = z.boolean('true or false');
export const text = z.pipe(z.union([z.string(), z.number()], 'text'), z.transform(String));

const KEY = 'a key of 1 to 1,000 characters, in quotes if it looks like a number';
/** A number is refused, as YAML has by then read 007 as 7. */
export const keyName = z.string(KEY).check(z.minLength(1, KEY), z.maxLength(1000, KEY));

const NAME = 'a name of up to 63 letters, digits, dots, dashes and underscores';
export const name = z.pipe(text, z.string().check(z.regex(NAME_PATTERN, NAME)));

const scalar = z.union([z.string(), z.number(), z.boolean()]);
/** redis.conf directives. A list stands for several lines. */
export const directives = z.record(
  z.string(),
  z.union([scalar, z.array(scalar)], 'a value as in redis.conf, or a list of them'),
  'redis.conf directives, such as { maxmemory: 8mb }',
);

export type Directives = z.output<typeof directives>;
