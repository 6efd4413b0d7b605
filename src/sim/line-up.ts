interface Link<Key> {
  key: Key;
  older: Link<Key>;
  newer: Link<Key>;
}

/** Keys from oldest to newest. A `Map` keeps order too, but finding its first key slows as keys are deleted. */
export class LineUp<Key> {
  private readonly links = new Map<Key, Link<Key>>();
  /** A link without a key that closes the ring: its `newer` is the oldest key, and its `older` the newest. */
  private readonly ends = {} as Link<Key>;

  constructor() {
    this.clear();
  }

  get size(): number {
    return this.links.size;
  }

  has(key: Key): boolean {
    return this.links.has(key);
  }

  /** Adds it, or moves it. */
  makeNewest(key: Key): void {
    const { ends } = this;
    this.delete(key);
    const link = { key, older: ends.older, newer: ends };
    link.older.newer = ends.older = link;
    this.links.set(key, link);
  }

  delete(key: Key): void {
    const link = this.links.get(key);
    if (!link) return;
    link.older.newer = link.newer;
    link.newer.older = link.older;
    this.links.delete(key);
  }

  clear(): void {
    this.links.clear();
    this.ends.older = this.ends.newer = this.ends;
  }

  /** The oldest that passes the test, among the first `most`. */
  oldest(passes: (key: Key) => boolean = () => true, most = 1): Key | undefined {
    let link = this.ends.newer;
    for (let count = 0; count < most && link !== this.ends; count++, link = link.newer)
      if (passes(link.key)) return link.key;
    return undefined;
  }
}
