import type { Place } from '../report.ts';

/** Every scalar is held as text. */
export type Content = string | undefined | Field[] | Map<string, Field>;

export interface Origin {
  place: Place;
  /** What a relative path in it is relative to. */
  folder: string;
  /** The variables in it that were not set, and so took their defaults. */
  defaulted?: string[];
  /** How it is merged onto what an earlier file says. */
  tag?: 'reset' | 'override';
  /** Compose holds this mapping as a list of `NAME=value`, in which a later `!reset` finds no name. */
  isListed?: boolean;
}

/** A value in a Compose file, which knows where it stands. Asking for what is not there gives an empty one. */
export class Field {
  constructor(
    readonly content: Content,
    readonly origin: Origin,
  ) {}

  get exists(): boolean {
    return this.content !== undefined;
  }

  get place(): Place {
    return this.origin.place;
  }

  get text(): string | undefined {
    return typeof this.content === 'string' ? this.content : undefined;
  }

  get isTrue(): boolean {
    return /^(true|y|yes|on)$/i.test(this.text ?? '');
  }

  get isMapping(): boolean {
    return this.content instanceof Map;
  }

  /** A scalar counts as a list of one. */
  get items(): Field[] {
    return Array.isArray(this.content) ? this.content : this.text === undefined ? [] : [this];
  }

  get texts(): string[] {
    return this.items.flatMap(({ text }) => text ?? []);
  }

  get entries(): [string, Field][] {
    return this.content instanceof Map ? [...this.content] : [];
  }

  /** Itself and everything in it. */
  get all(): Field[] {
    const children = typeof this.content === 'object' ? [...this.content.values()] : [];
    return [this, ...children.flatMap((child) => child.all)];
  }

  has(key: string): boolean {
    return this.content instanceof Map && this.content.has(key);
  }

  get(...keys: string[]): Field {
    const child = (parent: Field, key: string): Field =>
      (parent.content instanceof Map && parent.content.get(key)) || parent.beside(undefined);
    return keys.reduce(child, this);
  }

  /** It keeps its tag. */
  with(content: Content): Field {
    return new Field(content, this.origin);
  }

  /** Another value at the same place. */
  beside(content: Content): Field {
    return new Field(content, { ...this.origin, tag: undefined });
  }

  /** A mapping of scalars at the same place, without those that are undefined. */
  asMapping(scalars: Record<string, string | undefined>): Field {
    const present = Object.entries(scalars).filter(([, text]) => text !== undefined);
    return this.with(new Map(present.map(([key, text]) => [key, this.beside(text)])));
  }

  /** Anything but a mapping stays as it is. */
  mapEntries(change: (value: Field, key: string) => Field): Field {
    if (!this.isMapping) return this;
    return this.with(new Map(this.entries.map(([key, value]) => [key, change(value, key)])));
  }

  without(...keys: string[]): Field {
    return this.with(new Map(this.entries.filter(([key]) => !keys.includes(key))));
  }
}
