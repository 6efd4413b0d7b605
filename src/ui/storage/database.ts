import { type IDBPDatabase, openDB } from 'idb';
import type { Entry, Records } from './records.ts';
import { problemOf, storageStatus } from './storage-status.ts';
import { setTabItem, readTabItem } from './tab-storage.ts';

const STORE = 'records';
const OUTBOX_KEY = 'redscope.unsaved';
/** Stands in the outbox for writes that did not fit in it. */
const TOO_LARGE = 'too large';

type Connection = IDBPDatabase<{ [STORE]: { key: string; value: { key: string; value: unknown } } }>;

/**
 * Records in IndexedDB.
 *
 * IndexedDB writes later, and a reload can come sooner. So each write is first put in an outbox in
 * sessionStorage, which is written at once, and stays there until IndexedDB has committed it. The
 * next page in this tab writes whatever it finds in the outbox.
 */
export class Database implements Records {
  /** The last page was left in the middle of a write that was too large for the outbox. */
  readonly hasLostWrites: boolean;
  private readonly connection: Promise<Connection> = connect();
  /** By key, the latest entry that has not been committed. */
  private readonly unsaved = new Map<string, Entry>();
  private isCommitting = false;
  private isOutboxWhole = true;

  constructor() {
    this.connection.catch((error: unknown) => storageStatus.setState({ database: problemOf(error) }));
    const outbox = readTabItem<Entry[] | typeof TOO_LARGE>(OUTBOX_KEY);
    this.hasLostWrites = outbox === TOO_LARGE;
    // In JSON, the undefined of a deletion has become null.
    if (Array.isArray(outbox)) this.write(outbox.map(([key, value]) => [key, value ?? undefined]));
    else this.fillOutbox();
    addEventListener('beforeunload', (event) => {
      if (this.isCommitting && !this.isOutboxWhole) event.preventDefault();
    });
  }

  async read(prefix: string): Promise<Entry[]> {
    const stored = await this.connection.then((db) => db.getAll(STORE, rangeOf(prefix))).catch(() => []);
    return this.withUnsaved(
      prefix,
      stored.map(({ key, value }) => [key, value]),
    );
  }

  async keys(prefix: string): Promise<string[]> {
    const stored = await this.connection.then((db) => db.getAllKeys(STORE, rangeOf(prefix))).catch(() => []);
    return this.withUnsaved(
      prefix,
      stored.map((key) => [key, true]),
    ).map(([key]) => key);
  }

  write(entries: readonly Entry[]): void {
    if (entries.length === 0) return;
    for (const entry of entries) this.unsaved.set(entry[0], entry);
    this.fillOutbox();
    if (!this.isCommitting) void this.commitAll();
  }

  private withUnsaved(prefix: string, stored: Entry[]): Entry[] {
    const unsaved = [...this.unsaved.values()].filter(([key]) => key.startsWith(prefix));
    return [...new Map([...stored, ...unsaved])].filter(([, value]) => value !== undefined);
  }

  /** One transaction at a time, with all that is unsaved, so that no record is stored without those that it builds on. */
  private async commitAll(): Promise<void> {
    this.isCommitting = true;
    try {
      while (this.unsaved.size > 0) await this.commit([...this.unsaved.values()]);
      storageStatus.setState({ database: undefined });
    } catch (error) {
      storageStatus.setState({ database: problemOf(error) });
    } finally {
      this.isCommitting = false;
    }
  }

  private async commit(entries: readonly Entry[]): Promise<void> {
    const transaction = (await this.connection).transaction(STORE, 'readwrite');
    const requests = entries.map(([key, value]) =>
      value === undefined ? transaction.store.delete(key) : transaction.store.put({ key, value }),
    );
    // Otherwise the browser waits to hear from the page again, which may be closing.
    transaction.commit();
    await Promise.all([transaction.done, ...requests]);
    for (const entry of entries) if (this.unsaved.get(entry[0]) === entry) this.unsaved.delete(entry[0]);
    this.fillOutbox();
  }

  private fillOutbox(): void {
    const isEmpty = this.unsaved.size === 0;
    this.isOutboxWhole = setTabItem(OUTBOX_KEY, isEmpty ? undefined : [...this.unsaved.values()]);
    if (!this.isOutboxWhole) setTabItem(OUTBOX_KEY, TOO_LARGE);
  }
}

async function connect(): Promise<Connection> {
  return openDB('redscope', 1, { upgrade: (db) => void db.createObjectStore(STORE, { keyPath: 'key' }) });
}

function rangeOf(prefix: string): IDBKeyRange {
  return IDBKeyRange.bound(prefix, `${prefix}\uffff`);
}
