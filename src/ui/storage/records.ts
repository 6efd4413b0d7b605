/** A JSON value by its key. In a write, an undefined value deletes the key. */
export type Entry = [key: string, value: unknown];

/** Where work is kept. A write is all or nothing, and the next read sees it. */
export interface Records {
  read(prefix: string): Promise<Entry[]>;
  keys(prefix: string): Promise<string[]>;
  write(entries: readonly Entry[]): void;
}

/** For work that must not reach the disk. It lasts until the page is reloaded. */
export class MemoryRecords implements Records {
  private readonly values = new Map<string, unknown>();

  async read(prefix: string): Promise<Entry[]> {
    return [...this.values].filter(([key]) => key.startsWith(prefix));
  }

  async keys(prefix: string): Promise<string[]> {
    return (await this.read(prefix)).map(([key]) => key);
  }

  write(entries: readonly Entry[]): void {
    for (const [key, value] of entries)
      if (value === undefined) this.values.delete(key);
      else this.values.set(key, value);
  }
}
