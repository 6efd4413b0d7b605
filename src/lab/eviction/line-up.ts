import type { Bytes } from '../../sim/bytes.ts';

interface Link {
  key: Bytes;
  older: Link;
  newer: Link;
}

/** Keys from oldest to newest. A `Map` keeps order too, but finding its first key slows as keys are deleted. */
export class LineUp {
  private readonly links = new Map<Bytes, Link>();
  private readonly ends = { key: '' } as Link;

  constructor() {
    this.clear();
  }

  get size(): number {
    return this.links.size;
  }

  has(key: Bytes): boolean {
    return this.links.has(key);
  }

  /** Adds it, or moves it. */
  makeNewest(key: Bytes): void {
    const { ends } = this;
    this.delete(key);
    const link = { key, older: ends.older, newer: ends };
    link.older.newer = ends.older = link;
    this.links.set(key, link);
  }

  delete(key: Bytes): void {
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
  oldest(passes: (key: Bytes) => boolean = () => true, most = 1): Bytes | undefined {
    let link = this.ends.newer;
    for (let count = 0; count < most && link !== this.ends; count++, link = link.newer)
      if (passes(link.key)) return link.key;
    return undefined;
  }
}
