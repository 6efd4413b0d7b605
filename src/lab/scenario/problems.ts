import type * as z from 'zod/mini';
import { LIMITS } from '../limits.ts';

export type Path = readonly PropertyKey[];

export interface Problem {
  path: Path;
  message: string;
  /** From 1, when the input was text. */
  line?: number;
}

export const MOST_SHOWN = 10;
const LONGEST_QUOTE = 60;

/** A scenario or an action that cannot be run, with every reason found. */
export class InputError extends Error {
  override readonly name = 'InputError';

  constructor(readonly problems: readonly Problem[]) {
    const more = problems.length > MOST_SHOWN ? [`…and ${problems.length - MOST_SHOWN} more`] : [];
    super([...problems.slice(0, MOST_SHOWN).map(describe), ...more].join('\n'));
  }
}

/** For a problem with the input as a whole. */
export function refuse(message: string): never {
  throw new InputError([{ path: [], message }]);
}

function describe({ path, message, line }: Problem): string {
  // The message quotes the wrong value, which says more than its position in a list of lists.
  const field = path
    .map((key) => (typeof key === 'number' ? `[${key}]` : `.${String(key)}`))
    .join('')
    .replace(/(?<=\.cut)(\[\d+\])+$/, '');
  const place = [line && `line ${line}`, field.replace(/^\./, '')].filter(Boolean).join(', ');
  return place ? `${place}: ${message}` : message;
}

/** A user's value, short enough for a message. */
export function shown(value: unknown): string {
  if (value === undefined || value === null || value === '') return 'nothing';
  if (Number.isNaN(value)) return 'something that is not a number';
  if (Array.isArray(value)) return value.length === 0 ? 'an empty list' : 'a list';
  if (typeof value === 'object') return 'a mapping';
  const written = typeof value === 'string' ? JSON.stringify(value) : String(value as number);
  return written.length > LONGEST_QUOTE ? `${written.slice(0, LONGEST_QUOTE)}…` : written;
}

/** Each could bring a problem of its own, and a list of that many overflows the stack. Steps are checked one by one. */
function hasTooManyValues(root: unknown): boolean {
  const values = [root];
  for (const value of values) {
    if (typeof value !== 'object' || value === null) continue;
    for (const [key, inner] of Object.entries(value))
      if ((value !== root || key !== 'steps') && values.push(inner) > LIMITS.values) return true;
  }
  return false;
}

/** Returns what the schema makes of the value, or adds why not to `problems`. */
export function conform<T>(
  schema: z.ZodMiniType<T>,
  value: unknown,
  at: Path,
  problems: Problem[],
): T | undefined {
  if (hasTooManyValues(value)) {
    problems.push({
      path: at,
      message: `more than ${LIMITS.values.toLocaleString('en')} settings and list items`,
    });
    return undefined;
  }
  const result = schema.safeParse(value);
  for (const issue of result.error?.issues ?? []) {
    const path = [...at, ...issue.path];
    if (issue.code === 'unrecognized_keys') {
      const message = `unknown field; allowed here are ${issue.message}`;
      for (const key of issue.keys) problems.push({ path: [...path, key], message });
    } else if (problems.at(-1)?.path.join() !== path.join()) {
      const found = issue.path.reduce((inner, key) => (inner as Record<PropertyKey, unknown>)?.[key], value);
      const isQuoted =
        issue.code === 'invalid_type' &&
        issue.expected === 'number' &&
        typeof found === 'string' &&
        /^-?\d+(\.\d+)?$/.test(found);
      const hint = isQuoted ? '; write it without quotes' : '';
      problems.push({ path, message: `expected ${issue.message}, but found ${shown(found)}${hint}` });
    }
  }
  return result.data;
}

/** For the programs of a scenario's `field`, whose names a load may not have. */
export function problemsWithTakenNames(
  names: readonly string[],
  loads: readonly { name?: string }[],
  field: string,
): Problem[] {
  return names
    .filter((name) => loads.some((load) => load.name === name))
    .map((name) => ({ path: [field], message: `the name ${name} is taken` }));
}
