import type { Bytes } from '../../sim/bytes.ts';
import { Signal } from '../../sim/signal.ts';
import { joinWords } from '../protocol/quoting.ts';
import type { ConfigValues, DirectiveName } from './directives.ts';
import { parseMemory, refusalOf } from './kinds.ts';
import type { DirectiveTable } from './table.ts';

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
  /** The whole lines that should stand in a rewritten file. Without this the old ones stay. */
  write?(): Bytes[];
}

export interface Refusal {
  name: string;
  problem: string;
}

/** One server's settings. */
export class Config {
  readonly values: Readonly<ConfigValues>;
  readonly sections = new Map<string, ConfigSection>();
  /** The file it was read from, if any. */
  fileName: string | undefined;
  private readonly watchers = new Map<string, Signal>();
  /** The digits of whole numbers that `values` can only hold rounded. */
  private exactDigits = new Map<string, Bytes>();
  /** The same object as `values`, for names that are known only when a file or a command gives them. */
  private readonly byName: Record<string, unknown>;

  constructor(readonly directives: DirectiveTable) {
    this.byName = { ...directives.initialValues };
    this.values = this.byName as ConfigValues;
  }

  set<Name extends DirectiveName>(name: Name, value: ConfigValues[Name]): void {
    this.byName[name] = value;
    this.exactDigits.delete(name);
    this.watchers.get(name)?.emit();
  }

  /** Sets it from a line of a file, or throws a ConfigError. */
  read(name: string, words: readonly Bytes[], isRepeated: boolean): void {
    this.store(name, words, isRepeated);
    this.watchers.get(name)?.emit();
  }

  /**
   * CONFIG SET. Watchers run once every value is in place, and may refuse with a ConfigError.
   * Then all the old values come back, and the watchers that ran hear of that too.
   */
  change(changes: ReadonlyMap<string, Bytes>): Refusal | undefined {
    const old = { values: { ...this.byName }, exactDigits: new Map(this.exactDigits) };
    const announced: string[] = [];
    const refusal =
      firstRefusal(changes.keys(), (name) => {
        const { hasWords, isReplacedWhole } = this.directives.get(name);
        const text = changes.get(name) as Bytes;
        this.store(name, hasWords ? text.split(' ') : [text], !isReplacedWhole);
      }) ??
      firstRefusal(changes.keys(), (name) => {
        if (this.byName[name] === old.values[name]) return;
        announced.push(name);
        this.watchers.get(name)?.emit();
      });
    if (!refusal) return undefined;
    Object.assign(this.byName, old.values);
    this.exactDigits = old.exactDigits;
    for (const name of announced) refusalOf(() => this.watchers.get(name)?.emit());
    return refusal;
  }

  /** The name that a path in a directive has on the disk, which holds one directory per program. */
  fileAt(path: Bytes): string {
    const prefix = ['./', `${this.values.dir}/`].find((each) => path.startsWith(each));
    return path.slice(prefix?.length ?? 0);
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
  format(name: string): Bytes {
    return this.exactDigits.get(name) ?? this.directives.get(name).format(this.byName[name]);
  }

  isDefault(name: string): boolean {
    const directive = this.directives.get(name);
    return (
      this.byName[name] === directive.initial || this.format(name) === directive.format(directive.initial)
    );
  }

  /** The arguments of each line that CONFIG REWRITE writes for it. */
  linesOf(name: string): Bytes[] {
    const directive = this.directives.get(name);
    const formatted = this.format(name);
    if (directive.lines && !this.exactDigits.has(name)) return directive.lines(this.byName[name]);
    return [joinWords(directive.hasWords ? formatted.split(' ') : [formatted])];
  }

  private store(name: string, words: readonly Bytes[], addsUp: boolean): void {
    const value = this.directives.get(name).parse(words, addsUp ? this.byName[name] : undefined);
    this.byName[name] = value;
    if (typeof value !== 'number' || Number.isSafeInteger(value)) this.exactDigits.delete(name);
    else this.exactDigits.set(name, String(parseMemory(words[0])));
  }
}

function firstRefusal(names: Iterable<string>, attempt: (name: string) => void): Refusal | undefined {
  for (const name of names) {
    const problem = refusalOf(() => attempt(name));
    if (problem) return { name, problem };
  }
  return undefined;
}
