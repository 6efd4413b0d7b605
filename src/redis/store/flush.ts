import type { Server } from '../server/server.ts';
import type { Database } from './database.ts';
import { Freeing } from './freeing.ts';
import { Keyspace } from './keyspace.ts';

/** Empties one database, or (undefined) all, and returns how many keys went. Nothing is propagated. */
export function emptyDatabases(server: Server, only: Database | undefined, isLazy: boolean): number {
  let keyCount = 0;
  for (const db of only ? [only] : server.databases) {
    if (db.size === 0) continue;
    keyCount += db.size;
    server.part(Freeing).freeKeyspace(db.exchange(new Keyspace()), isLazy);
  }
  server.hooks.flushed.emit(only);
  return keyCount;
}
