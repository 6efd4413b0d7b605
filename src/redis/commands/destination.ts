import type { Bytes } from '../../sim/bytes.ts';
import type { Database } from '../store/database.ts';
import type { Container } from '../store/value.ts';

/** Puts a command's result under a key, or deletes the key if the result is empty. Returns its length. */
export function storeResult(
  db: Database,
  key: Bytes,
  result: Container,
  event: string,
  changeCount = 1,
): number {
  if (result.length > 0) {
    db.changed(db.put(key, result), result.type, event, changeCount);
  } else {
    const old = db.keyspace.entries.get(key);
    if (old) db.delete(old);
  }
  return result.length;
}
