import type { Bytes } from '../../sim/bytes.ts';
import { Signal } from '../../sim/signal.ts';
import { type ConfigValues, type DirectiveName, DIRECTIVES } from './directives.ts';
import type { Directive } from './kinds.ts';

/** Lines of a config file that belong to another part of the server, such as `sentinel` and `user`. */
export interface ConfigSection {
  /** Takes the words after the directive. Throws a ConfigError to refuse them. */
  read(words: readonly Bytes[]): void;
  /** Lines of a higher pass are read after all those of a lower one. Other directives are pass 0. */
  passOf?(words: readonly Bytes[]): number;
  /** A rewritten line takes the place of an old one on the same topic. */
  topicOf?(words: readonly Bytes[]): string;
  /** Runs once the whole file is read, and may throw a ConfigError too. */
  finish?(): void;
  /** The whole lines that should stand in a rewritten file. */
  write(): Bytes[];
}

const INITIAL_VALUES = Object.fromEntries(
  Object.entries(DIRECTIVES).map(([name, directive]) => [name, directive.initial]),
) as ConfigValues;

export function directiveOf(name: DirectiveName): Directive<unknown> {
  return DIRECTIVES[name];
}

/** One server's settings. */
export class Config {
  readonly values: Readonly<ConfigValues> = { ...INITIAL_VALUES };
  readonly sections = new Map<string, ConfigSection>();
  /** The file it was read from, if any. */
  fileName: string | undefined;
  private readonly watchers = new Map<DirectiveName, Signal>();

  set<Name extends DirectiveName>(name: Name, value: ConfigValues[Name]): void {
    (this.values as ConfigValues)[name] = value;
    this.watchers.get(name)?.emit();
  }

  /** Calls back now and after every change, so that a hot path can keep its own copy. */
  watch<Name extends DirectiveName>(name: Name, onValue: (value: ConfigValues[Name]) => void): void {
    this.onChange(name, onValue);
    onValue(this.values[name]);
  }

  onChange<Name extends DirectiveName>(name: Name, onValue: (value: ConfigValues[Name]) => void): void {
    let signal = this.watchers.get(name);
    if (!signal) this.watchers.set(name, (signal = new Signal()));
    signal.on(() => onValue(this.values[name]));
  }

  /** As CONFIG GET shows it. */
  format(name: DirectiveName): Bytes {
    return directiveOf(name).format(this.values[name]);
  }
}
