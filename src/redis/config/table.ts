import { broken } from '../../sim/assert.ts';
import type { Directive } from './kinds.ts';

export type DirectivesByName = Readonly<Record<string, Directive<unknown>>>;

/** Every directive of one profile. */
export class DirectiveTable {
  readonly names: readonly string[];
  /** The names and aliases that a pattern in CONFIG GET can match. */
  readonly listedSpellings: readonly string[];
  readonly initialValues: Readonly<Record<string, unknown>>;
  private readonly namesBySpelling = new Map<string, string>();

  constructor(
    private readonly byName: DirectivesByName,
    private readonly retired: readonly string[],
  ) {
    this.names = Object.keys(byName).filter((name) => !retired.includes(name));
    this.initialValues = Object.fromEntries(this.names.map((name) => [name, byName[name].initial]));
    for (const name of this.names) this.namesBySpelling.set(name, name).set(byName[name].alias ?? name, name);
    this.listedSpellings = [...this.namesBySpelling]
      .filter(([, name]) => !byName[name].isHidden)
      .map(([spelling]) => spelling);
  }

  /** The directive's own name, from that name or an alias in any case. */
  nameOf(spelling: string): string | undefined {
    return this.namesBySpelling.get(spelling.toLowerCase());
  }

  get(name: string): Directive<unknown> {
    if (!Object.hasOwn(this.byName, name)) broken(`${name} is not the name of a directive`);
    return this.byName[name];
  }

  /** A file may still give it one value, which is ignored. */
  isRetired(spelling: string): boolean {
    return this.retired.includes(spelling);
  }
}
