import type { Bytes } from '../../sim/bytes.ts';

export type InfoFields = Record<string, Bytes | number | bigint>;

const DEFAULT_SECTIONS = [
  'Server',
  'Clients',
  'Memory',
  'Persistence',
  'Stats',
  'Replication',
  'CPU',
  'Modules',
  'Errorstats',
  'Cluster',
  'Keyspace',
] as const;

export type InfoSection =
  (typeof DEFAULT_SECTIONS)[number] | 'Commandstats' | 'Latencystats' | 'Sentinel' | LaterSection;
type LaterSection = 'Threads' | 'Hotkeys' | 'Keysizes' | 'TLS' | 'Cluster Info' | 'Scripting Engines';

export interface Placing {
  readonly after: InfoSection;
  /** For a section that plain INFO leaves out: the argument that asks for it. */
  readonly askedBy?: string;
}

const ALL_SECTIONS: readonly InfoSection[] = DEFAULT_SECTIONS.flatMap((name): InfoSection[] =>
  name === 'Errorstats' ? ['Commandstats', name, 'Latencystats'] : [name],
);
const SENTINEL_SECTIONS: readonly InfoSection[] = ['Server', 'Clients', 'Stats', 'CPU', 'Sentinel'];

/** The text of INFO. Each part adds its own fields to the sections where Redis has them. */
export class Info {
  private readonly sources = new Map<InfoSection, (() => InfoFields)[]>();
  private readonly revisions = new Map<InfoSection, ((fields: InfoFields) => InfoFields)[]>();
  private sections: readonly InfoSection[];
  private readonly askedBy = new Map<InfoSection, string>([
    ['Commandstats', 'commandstats'],
    ['Latencystats', 'latencystats'],
  ]);

  constructor(isSentinel: boolean) {
    this.sections = isSentinel ? SENTINEL_SECTIONS : ALL_SECTIONS;
  }

  addSection(section: LaterSection, { after, askedBy }: Placing, source: () => InfoFields): void {
    this.sections = this.sections.flatMap((each) => (each === after ? [each, section] : each));
    if (askedBy) this.askedBy.set(section, askedBy);
    this.add(section, source);
  }

  /** For a later version, which gets what all the sources gave and may move, change or drop fields. */
  revise(section: InfoSection, revision: (fields: InfoFields) => InfoFields): void {
    this.revisions.set(section, [...(this.revisions.get(section) ?? []), revision]);
  }

  /** A source only reads: views call it too. A field that is named again takes the later value. */
  add(section: InfoSection, source: () => InfoFields): void {
    this.sources.set(section, [...(this.sources.get(section) ?? []), source]);
  }

  fields(section: InfoSection): InfoFields {
    let given: InfoFields | undefined;
    for (const source of this.sources.get(section) ?? [])
      given = given ? Object.assign(given, source()) : source();
    given ??= {};
    return this.revisions.get(section)?.reduce((fields, revise) => revise(fields), given) ?? given;
  }

  /** One field, whichever section has it. */
  field(name: string): InfoFields[string] | undefined {
    for (const section of this.sources.keys()) {
      const fields = this.fields(section);
      if (Object.hasOwn(fields, name)) return fields[name];
    }
    return undefined;
  }

  /** `names` are INFO's arguments. */
  render(names: readonly Bytes[]): Bytes {
    const sections =
      names.length > 0
        ? this.sectionsAskedBy(names)
        : this.sections.filter((section) => !this.askedBy.has(section));
    return sections.map((section) => this.renderSection(section)).join('\r\n');
  }

  private sectionsAskedBy(names: readonly Bytes[]): readonly InfoSection[] {
    const wanted = new Set(names.map((name) => name.toLowerCase()));
    if (wanted.has('all') || wanted.has('everything')) return this.sections;
    return this.sections.filter(
      (section) =>
        wanted.has(this.askedBy.get(section) ?? section.toLowerCase()) ||
        (wanted.has('default') && !this.askedBy.has(section)),
    );
  }

  private renderSection(section: InfoSection): Bytes {
    let text = `# ${section}\r\n`;
    const fields = this.fields(section);
    for (const name in fields) text += `${name}:${fields[name]}\r\n`;
    return text;
  }
}
