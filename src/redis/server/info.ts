import type { Bytes } from '../../sim/bytes.ts';

type InfoValue = Bytes | number | bigint;
export type InfoFields = Record<string, InfoValue>;

/** A field that is undefined is left out. */
export type OptionalFields = Record<string, InfoValue | undefined>;
type Source = (earlier: OptionalFields) => OptionalFields;
type Visitor = (name: string, value: InfoValue) => void;

/** A constant, or a function that is asked each time. */
type InsertedValue = InfoValue | (() => InfoValue | undefined);
/** Each group of fields stands after the field that it is listed under. */
type Insertions = Record<string, Record<string, InsertedValue>>;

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

/** Sentinels poll INFO, so a later version's fields are put in place as they are read, with no copying. */
class Section {
  readonly sources: Source[] = [];
  private readonly inserted = new Map<string, InsertedValue>();
  /** The inserted fields that stand directly after each field. */
  private readonly followers = new Map<string, string[]>();
  /** As last rendered. */
  private readonly lines: { name: string; value: InfoValue; text: Bytes }[] = [];

  insert(insertions: Insertions): void {
    for (const [anchor, group] of Object.entries(insertions)) {
      this.followers.set(anchor, [...Object.keys(group), ...(this.followers.get(anchor) ?? [])]);
      for (const name in group) this.inserted.set(name, group[name]);
    }
  }

  forEach(visit: Visitor): void {
    let given: OptionalFields | undefined;
    for (const source of this.sources) given = given ? Object.assign(given, source(given)) : source({});
    const hasInsertions = this.inserted.size > 0;
    for (const name in given) {
      const value = given[name];
      if (hasInsertions && this.inserted.has(name)) continue;
      if (value !== undefined) visit(name, value);
      if (hasInsertions) this.visitFollowers(name, given, visit);
    }
  }

  /** Few values change from one poll to the next, so the others keep their lines. */
  render(): Bytes {
    const { lines } = this;
    let text = '';
    let at = 0;
    this.forEach((name, value) => {
      if (at === lines.length || lines[at].name !== name || lines[at].value !== value)
        lines[at] = { name, value, text: [name, ':', value, '\r\n'].join('') };
      text += lines[at++].text;
    });
    return text;
  }

  private visitFollowers(anchor: string, given: OptionalFields, visit: Visitor): void {
    const names = this.followers.get(anchor);
    if (!names) return;
    for (const name of names) {
      const found = given[name] ?? this.inserted.get(name);
      const value = typeof found === 'function' ? found() : found;
      if (value !== undefined) visit(name, value);
      this.visitFollowers(name, given, visit);
    }
  }
}

/** The text of INFO. Each part adds its own fields to the sections where Redis has them. */
export class Info {
  private readonly contents = new Map<InfoSection, Section>();
  private sections: readonly InfoSection[];
  private readonly askedBy = new Map<InfoSection, string>([
    ['Commandstats', 'commandstats'],
    ['Latencystats', 'latencystats'],
  ]);

  constructor(isSentinel: boolean) {
    this.sections = isSentinel ? SENTINEL_SECTIONS : ALL_SECTIONS;
  }

  addSection(section: LaterSection, { after, askedBy }: Placing, source: Source): void {
    this.sections = this.sections.flatMap((each) => (each === after ? [each, section] : each));
    if (askedBy) this.askedBy.set(section, askedBy);
    this.add(section, source);
  }

  /** A source only reads: views call it too. A field that is named again takes the later value. */
  add(section: InfoSection, source: Source): void {
    this.contentOf(section).sources.push(source);
  }

  /** Gives a later version's fields their places. Where a source gives one of them, its value is used. */
  insert(section: InfoSection, insertions: Insertions): void {
    this.contentOf(section).insert(insertions);
  }

  fields(section: InfoSection): InfoFields {
    const fields: InfoFields = {};
    this.contents.get(section)?.forEach((name, value) => (fields[name] = value));
    return fields;
  }

  /** One field, whichever section has it. */
  field(wanted: string): InfoValue | undefined {
    let found: InfoValue | undefined;
    for (const content of this.contents.values()) {
      content.forEach((name, value) => name === wanted && (found = value));
      if (found !== undefined) break;
    }
    return found;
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
    return `# ${section}\r\n${this.contents.get(section)?.render() ?? ''}`;
  }

  private contentOf(section: InfoSection): Section {
    const content = this.contents.get(section) ?? new Section();
    this.contents.set(section, content);
    return content;
  }
}
