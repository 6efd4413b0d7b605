import { isMapping } from './mapping.ts';

/** Lays a variant's settings over a scenario's. Mappings merge field by field, and anything else is replaced. */
export function overlay(base: unknown, over: unknown): unknown {
  if (!isMapping(base) || !isMapping(over)) return over;
  const changed = Object.entries(over).map(([key, value]) => [
    key,
    overlay(Object.hasOwn(base, key) ? base[key] : undefined, value),
  ]);
  return { ...base, ...Object.fromEntries(changed) };
}

/** The settings that hold only that value, at that path: `{ network: { latency: 5 } }`. */
export function nested(path: readonly string[], value: unknown): unknown {
  return path.reduceRight((inner, field) => ({ [field]: inner }), value);
}
