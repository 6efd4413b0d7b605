import type { Bytes } from '../../sim/bytes.ts';
import { Cost } from '../server/cost.ts';
import type { Server } from '../server/server.ts';
import type { Database } from '../store/database.ts';
import { Dict } from '../store/dict.ts';
import { NEVER } from '../store/value.ts';

const LIVE_KEYS_PER_TICK = 4;
const KEYS_PER_TICK = 1000;

/** A writable replica expires the keys that its own clients gave a TTL: its master never will. */
export class ReplicaExpiry {
  private tracked = new Dict<{ db: Database; key: Bytes }>();
  private cursor = 0;
  private isListening = false;

  constructor(private readonly server: Server) {
    server.info.add('Stats', () => ({ slave_expires_tracked_keys: this.tracked.size }));
    server.config.watch('replica-read-only', (isReadOnly) => isReadOnly || this.listen());
  }

  private listen(): void {
    if (this.isListening) return;
    this.isListening = true;
    const { hooks } = this.server;
    hooks.keyModified.on((db, key) => this.track(db, key));
    hooks.cron.on(() => this.expireSome());
    hooks.flushed.on((db) => db ?? (this.tracked = new Dict()));
  }

  private track(db: Database, key: Bytes): void {
    const { isReplica, currentClient } = this.server;
    if (!isReplica || !currentClient || currentClient.isObeyed) return;
    const expiresAtMs = db.keyspace.entries.get(key)?.expiresAtMs ?? NEVER;
    if (expiresAtMs !== NEVER) this.tracked.set(`${db.index} ${key}`, { db, key });
  }

  private expireSome(): void {
    const { tracked, server } = this;
    let liveCount = 0;
    for (
      let count = 0;
      count < KEYS_PER_TICK && liveCount < LIVE_KEYS_PER_TICK && tracked.size > 0;
      count++
    ) {
      this.cursor %= tracked.size;
      const { db, key } = tracked.values[this.cursor];
      const entry = db.keyspace.expiring.get(key);
      server.host.work(Cost.lookup);
      if (entry && !db.isExpired(entry)) {
        liveCount++;
        this.cursor++;
      } else {
        if (entry) db.expire(entry);
        tracked.deleteAt(this.cursor);
      }
    }
  }
}
