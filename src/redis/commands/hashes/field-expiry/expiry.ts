import { ActiveExpiry } from '../../../eviction/active-expiry.ts';
import { Cost } from '../../../server/cost.ts';
import type { Server } from '../../../server/server.ts';
import type { Database } from '../../../store/database.ts';
import type { ExpiringHash } from '../../../store/expiring-hash.ts';
import type { EntryOf } from '../../typed-keys.ts';
import { announce } from '../expired-fields.ts';
import { deletionsOf, type Dialect } from './dialect.ts';

const FIELDS_BETWEEN_CLOCK_CHECKS = 1024;

/** Counts the fields that have expired, and on each tick deletes those that nobody asks for, the earliest first. */
export class FieldExpiry {
  count = 0;
  /** The part of `count` that active expiry found, and not a command. */
  activeCount = 0;
  private nextDatabase = 0;

  constructor(private readonly server: Server) {
    server.hooks.statsReset.on(() => (this.count = this.activeCount = 0));
  }

  runCycle(dialect: Dialect): void {
    const { databases, host } = this.server;
    const activeExpiry = this.server.part(ActiveExpiry);
    if (!activeExpiry.mayRun) return;
    const untilNs = host.nowNs() + activeExpiry.limitNs;
    for (let left = databases.length; left > 0 && host.nowNs() < untilNs; left--) {
      const db = databases[this.nextDatabase];
      this.nextDatabase = (this.nextDatabase + 1) % databases.length;
      while (this.cleanOneHash(db, dialect) && host.nowNs() < untilNs);
    }
  }

  /** Returns false when there was nothing to do. */
  private cleanOneHash(db: Database, dialect: Dialect): boolean {
    const { server } = this;
    const { nowMs, propagation } = server;
    const entry = db.keyspace.withExpiringFields?.firstOverdue(nowMs) as EntryOf<ExpiringHash> | undefined;
    if (!entry) return false;
    const { key, value: hash } = entry;
    const fields = hash.expiredFields(nowMs, FIELDS_BETWEEN_CLOCK_CHECKS);
    for (const field of fields) hash.delete(field);
    this.count += fields.length;
    this.activeCount += fields.length;
    server.host.work(Cost.lookup + fields.length * Cost.discard);
    announce(server, db, key, 'hexpired', fields);
    db.changed(entry, 'hash', undefined, 0);
    server.hooks.fieldsDiscarded.emit();
    propagation.enter();
    for (const deletion of deletionsOf(key, fields, dialect)) propagation.add(db.index, deletion);
    if (hash.length === 0 && dialect.passesOnEmptiedKey)
      propagation.add(db.index, [server.config.values['lazyfree-lazy-expire'] ? 'UNLINK' : 'DEL', key]);
    propagation.leave(dialect.passesOnEmptiedKey);
    return true;
  }
}
