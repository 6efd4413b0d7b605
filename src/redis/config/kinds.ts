import type { Bytes } from '../../sim/bytes.ts';
import { INT64_MAX, type Int64, parseInt64 } from '../protocol/numbers.ts';

/** A value that Redis would refuse, with its reason. */
export class ConfigError extends Error {}

/** How one directive's value is read and written. */
export interface Directive<T> {
  readonly initial: T;
  /** It takes several words, which CONFIG SET splits its one argument into. */
  readonly hasWords?: boolean;
  /** `current` is for directives whose lines add up; it is undefined when they start afresh. */
  parse(words: readonly Bytes[], current: T | undefined): T;
  format(value: T): Bytes;
  /** The arguments of each line that CONFIG REWRITE writes. One line of `format` if absent. */
  lines?(value: T): Bytes[];
}

export const INT32_MAX = 2 ** 31 - 1;
const UINT64_MAX = 2n ** 64n - 1n;
const UNIT_BYTES: Record<string, number> = {
  '': 1,
  b: 1,
  k: 1e3,
  kb: 2 ** 10,
  m: 1e6,
  mb: 2 ** 20,
  g: 1e9,
  gb: 2 ** 30,
};

export function single<T>(initial: T, parse: (word: Bytes) => T, format: (value: T) => Bytes): Directive<T> {
  return {
    initial,
    format,
    parse(words) {
      if (words.length !== 1) throw new ConfigError('wrong number of arguments');
      return parse(words[0]);
    },
  };
}

export function flag(initial: boolean): Directive<boolean> {
  const parse = (word: Bytes): boolean => {
    if (!/^(yes|no)$/i.test(word)) throw new ConfigError("argument must be 'yes' or 'no'");
    return word.toLowerCase() === 'yes';
  };
  return single(initial, parse, (value) => (value ? 'yes' : 'no'));
}

export function text(initial = '', refuse?: (word: Bytes) => string | false): Directive<Bytes> {
  const parse = (word: Bytes): Bytes => {
    const problem = refuse?.(word);
    if (problem) throw new ConfigError(problem);
    return word;
  };
  return single(initial, parse, String);
}

export function choice<const T extends string>(initial: NoInfer<T>, choices: readonly T[]): Directive<T> {
  const parse = (word: Bytes): T => {
    const found = choices.find((name) => name === word.toLowerCase());
    if (!found) throw new ConfigError(`argument(s) must be one of the following: ${choices.join(', ')}`);
    return found;
  };
  return single<T>(initial, parse, String);
}

export function integer(initial: number, min = 0, max: Int64 = INT32_MAX): Directive<number> {
  const parse = (word: Bytes): number => {
    const value = parseInt64(word);
    if (value === undefined) throw new ConfigError("argument couldn't be parsed into an integer");
    return within(value, min, max);
  };
  return single(initial, parse, formatWhole);
}

export function long(initial: number, min = 0): Directive<number> {
  return integer(initial, min, INT64_MAX);
}

export function memory(initial: number, min = 0, max: Int64 = INT64_MAX): Directive<number> {
  const parse = (word: Bytes): number => {
    const value = parseMemory(word);
    if (value === undefined) throw new ConfigError('argument must be a memory value');
    return within(value, min, max);
  };
  return { ...single(initial, parse, formatWhole), lines: (value) => [formatMemory(value)] };
}

export function unsignedMemory(initial: number): Directive<number> {
  return memory(initial, 0, UINT64_MAX);
}

/** `1k` is 1,000 bytes and `1kb` is 1,024. */
export function parseMemory(word: Bytes): bigint | undefined {
  const [, digits, unit] = /^(\d*)([a-z]*)$/.exec(word.toLowerCase()) ?? [];
  return Object.hasOwn(UNIT_BYTES, unit) ? BigInt(digits) * BigInt(UNIT_BYTES[unit]) : undefined;
}

export function formatMemory(bytes: number): Bytes {
  const unit = ['gb', 'mb', 'kb'].find((name) => bytes > 0 && bytes % UNIT_BYTES[name] === 0) ?? '';
  return formatWhole(bytes / UNIT_BYTES[unit]) + unit;
}

function within(value: Int64, min: number, max: Int64): number {
  if (value < min || value > max)
    throw new ConfigError(`argument must be between ${min} and ${max} inclusive`);
  return Number(value);
}

function formatWhole(value: number): Bytes {
  return String(BigInt(value));
}
