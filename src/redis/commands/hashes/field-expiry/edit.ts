import type { Bytes } from '../../../../sim/bytes.ts';
import type { Int64 } from '../../../protocol/numbers.ts';
import type { Client } from '../../../server/client.ts';
import { ExpiringHash } from '../../../store/expiring-hash.ts';
import type { Hash } from '../../../store/hash.ts';
import { NEVER } from '../../../store/value.ts';
import { hasPassed } from '../../keys/deadlines.ts';
import type { EntryOf } from '../../typed-keys.ts';
import { announce, type ExpiredFields, type WriteKind } from '../expired-fields.ts';
import { deletionsOf, type Dialect } from './dialect.ts';
import { FieldExpiry } from './expiry.ts';

/** One command's dealings with the expiry times of one hash. */
export class FieldEdit implements ExpiredFields {
  /** The fields that it has given an expiry time in the future. */
  readonly timed: Bytes[] = [];
  /** The fields that it has deleted by giving them a time in the past. */
  readonly cutShort: Bytes[] = [];
  /** The expired fields that it has deleted and not yet announced. */
  private found: Bytes[] | undefined;
  /** The deleted fields that replicas have yet to hear of. */
  private readonly owed: Bytes[] = [];

  constructor(
    private readonly client: Client,
    private readonly entry: EntryOf<Hash>,
    private readonly dialect: Dialect,
  ) {}

  /** Whether the field has expired. None has for a master's commands or an AOF's, which must do what they first did. */
  has(field: Bytes): boolean {
    const { value } = this.entry;
    const { nowMs, currentClient, isLoading, isImporting } = this.client.server;
    if (!(value instanceof ExpiringHash && value.isExpired(field, nowMs))) return false;
    return !isLoading && !currentClient?.isObeyed && !(isImporting && currentClient?.isImportSource);
  }

  deadlineOf(field: Bytes): Int64 {
    const { value } = this.entry;
    return value instanceof ExpiringHash ? value.deadlineOf(field) : NEVER;
  }

  /** The field's value, unless it has expired. */
  get(field: Bytes): Bytes | undefined {
    if (!this.has(field)) return this.entry.value.get(field);
    if (this.dialect.deletesOnRead && this.mayDelete) this.discard(field, true);
    return undefined;
  }

  read(fields: readonly Bytes[], announcesLast = false): (Bytes | undefined)[] {
    const values = fields.map((field) => this.get(field));
    if (!announcesLast) this.overlookIfLast();
    if (this.found) this.finish(0);
    return values;
  }

  beforeSampling(): void {
    const { value } = this.entry;
    if (value instanceof ExpiringHash && this.dialect.deletesOnRead)
      this.read(value.expiredFields(this.client.server.nowMs), true);
  }

  beforeWriting(fields: readonly Bytes[], kind: WriteKind): void {
    const { deletesOnRead } = this.dialect;
    if (deletesOnRead && kind !== 'modify') return;
    for (const field of fields)
      if (this.has(field)) this.discard(field, deletesOnRead || kind === 'keepDeadline');
    if (deletesOnRead && this.overlookIfLast()) return this.finish(0);
    this.announceExpired();
    this.passOnDeletions();
  }

  isDeletable(field: Bytes): boolean {
    return this.dialect.deletesOnRead || !this.has(field);
  }

  /** Redis changes a listpack's encoding before it knows whether any field will get a time. */
  expectDeadlines(): void {
    if (this.dialect.hasListpackWithTimes) this.expiringHash();
  }

  /** For a field that is there. Returns false if the time has passed, and so the field is gone. */
  setDeadline(field: Bytes, atMs: Int64): boolean {
    if (hasPassed(this.client, atMs)) {
      this.entry.value.delete(field);
      this.cutShort.push(field);
      this.owed.push(field);
      return false;
    }
    this.expiringHash().setDeadline(field, atMs);
    this.timed.push(field);
    return true;
  }

  persist(field: Bytes): boolean {
    const { value } = this.entry;
    return value instanceof ExpiringHash && value.persist(field);
  }

  announce(event: string, fields: readonly Bytes[]): void {
    const { server, db } = this.client;
    this.announceExpired();
    if (fields.length > 0) announce(server, db, this.entry.key, event, fields);
  }

  /** Reports the times that were set, and the whole edit as that many changes. A hash that is now empty goes. */
  finish(changeCount: number): void {
    const { client, entry, cutShort, dialect } = this;
    this.announce('hexpire', this.timed);
    if (cutShort.length > 0) {
      this.announce(dialect.eventOfPastTime, cutShort);
      client.server.part(FieldExpiry).count += cutShort.length;
    }
    this.passOnDeletions();
    if (changeCount > 0 || this.found || entry.value.length === 0)
      client.db.changed(entry, 'hash', undefined, changeCount);
    else client.db.keyspace.weigh(entry);
  }

  /** Where an older command's look at an expired field empties the hash, Redis announces only that the key is gone. */
  private overlookIfLast(): boolean {
    return this.entry.value.length === 0 && this.found?.pop() !== undefined;
  }

  private get mayDelete(): boolean {
    const { isReplica, areWritesPaused } = this.client.server;
    return !isReplica && !areWritesPaused && !this.client.migration;
  }

  private expiringHash(): ExpiringHash {
    const { entry } = this;
    if (entry.value instanceof ExpiringHash) return entry.value;
    const hash = new ExpiringHash(entry.value);
    if (!hash.table && !this.dialect.hasListpackWithTimes) hash.convertToTable(hash.length);
    return (entry.value = hash);
  }

  private discard(field: Bytes, isPassedOn: boolean): void {
    this.entry.value.delete(field);
    (this.found ??= []).push(field);
    this.client.server.part(FieldExpiry).count++;
    if (isPassedOn) this.owed.push(field);
  }

  /** If the command deleted fields itself, replicas get the HDELs in its place. Otherwise they get them before it. */
  private passOnDeletions(): void {
    const { client, entry, owed } = this;
    if (owed.length === 0) return;
    const deletions = deletionsOf(entry.key, owed.splice(0), this.dialect);
    if (this.cutShort.length > 0) client.replicatedAs = deletions;
    else for (const deletion of deletions) client.server.propagation.add(client.db.index, deletion);
  }

  private announceExpired(): void {
    const { server, db } = this.client;
    if (this.found?.length) announce(server, db, this.entry.key, 'hexpired', this.found.splice(0));
  }
}
