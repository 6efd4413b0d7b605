import type { Bytes } from '../../sim/bytes.ts';
import type { Client } from '../server/client.ts';
import type { EventClass } from '../store/database.ts';
import type { Container } from '../store/value.ts';

/** Puts a command's result under a key, or deletes the key if the result is empty. Returns its length. */
export function storeResult(
  client: Client,
  key: Bytes,
  result: Container & { readonly type: EventClass },
  event: string,
  changeCount = 1,
): number {
  const { db, server } = client;
  if (result.length > 0) {
    server.capacity.requireFor(client, result);
    db.changed(db.put(key, result), result.type, event, changeCount);
  } else {
    const old = db.keyspace.entries.get(key);
    if (old) db.delete(old);
  }
  return result.length;
}
