import type { Bytes } from '../../sim/bytes.ts';
import { INT32_MAX, type Int64, INT64_MAX, parseInt64, UINT64_MAX } from '../protocol/numbers.ts';

/** A value that Redis would refuse, with its reason. */
export class ConfigError extends Error {}

/** The reason of the ConfigError that it throws, if any. */
export function refusalOf(attempt: () => void): string | undefined {
  try {
    attempt();
    return undefined;
  } catch (error) {
    if (error instanceof ConfigError) return error.message;
    throw error;
  }
}

/** How one directive's value is read and written. */
export interface Directive<T> {
  readonly initial: T;
  /** It takes several words, which CONFIG SET splits its one argument into. */
  readonly hasWords?: boolean;
  /** In CONFIG SET it starts afresh, though its lines in a file add up. */
  readonly isReplacedWhole?: boolean;
  // These seven are set, and explained, by the functions of traits.ts.
  readonly isImmutable?: boolean;
  readonly isHidden?: boolean;
  readonly isProtected?: boolean;
  readonly isFixedWhileLoading?: boolean;
  readonly isInert?: boolean;
  readonly alias?: string;
  readonly isWrittenAsAlias?: boolean;
  /** `current` is for directives whose lines add up; it is undefined when they start afresh. */
  parse(words: readonly Bytes[], current: T | undefined): T;
  format(value: T): Bytes;
  /** The arguments of each line that CONFIG REWRITE writes. One line of `format` if absent. */
  lines?(value: T): Bytes[];
}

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

/** The same directive, less the values that `problemOf` finds fault with. */
export function refusing<T>(directive: Directive<T>, problemOf: (value: T) => string | false): Directive<T> {
  return {
    ...directive,
    parse(words, current) {
      const value = directive.parse(words, current);
      const problem = problemOf(value);
      if (problem) throw new ConfigError(problem);
      return value;
    },
  };
}

export function text(initial = ''): Directive<Bytes> {
  return single(initial, String, String);
}

export function baseName(initial: Bytes, name: string, noun: string): Directive<Bytes> {
  return refusing(text(initial), (value) => {
    if (value === '' && name !== 'dbfilename') return `${name} can't be empty`;
    return /[/\\]/.test(value) && `${name} can't be a path, just a ${noun}`;
  });
}

export const hostname = refusing(text(), (name) => {
  if (name.length >= 256) return 'Hostnames must be less than 256 characters';
  return /[^a-z\d.-]/i.test(name) && 'Hostnames may only contain alphanumeric characters, hyphens or dots';
});

export function nodeName(forbidden: RegExp): Directive<Bytes> {
  return refusing(
    text(),
    (name) => forbidden.test(name) && 'Announced human node name contained invalid character',
  );
}

export function choice<const T extends string>(initial: NoInfer<T>, choices: readonly T[]): Directive<T> {
  const parse = (word: Bytes): T => {
    const found = choices.find((name) => name.toLowerCase() === word.toLowerCase());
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

export function clamped(directive: Directive<number>, min: number, max: number): Directive<number> {
  return { ...directive, parse: (words) => Math.min(max, Math.max(min, directive.parse(words, undefined))) };
}

export function octal(initial: number, max: number): Directive<number> {
  const parse = (word: Bytes): number => {
    if (!/^[+-]?[0-7]+$/.test(word)) throw new ConfigError("argument couldn't be parsed as an octal number");
    const value = parseInt(word, 8);
    if (value >= 0 && value <= max) return value;
    throw new ConfigError(`argument must be between 0 and ${max.toString(8)} inclusive`);
  };
  return single(initial, parse, (value) => value.toString(8));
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

/** A percentage is held as a negative number. */
export function memoryOrPercent(initial: number): Directive<number> {
  const parse = (word: Bytes): number => {
    const isPercent = /^(0|[1-9]\d*)%$/.test(word);
    const value = parseMemory(isPercent ? word.slice(0, -1) : word);
    if (value === undefined) throw new ConfigError('argument must be a memory or percent value');
    if (value > (isPercent ? 100 : INT64_MAX))
      throw new ConfigError('percentage argument must be less or equal to 100');
    return Number(isPercent ? -value : value);
  };
  return single(initial, parse, (value) => (value < 0 ? `${-value}%` : formatWhole(value)));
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
