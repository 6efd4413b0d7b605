import type { Bytes } from '../../sim/bytes.ts';
import { Signal } from '../../sim/signal.ts';
import type { Command } from '../commands/command.ts';
import type { Reply, ReplyError } from '../protocol/reply.ts';
import type { Database, EventClass } from '../store/database.ts';
import type { Keyspace } from '../store/keyspace.ts';
import type { Entry, Value } from '../store/value.ts';
import type { Client } from './client.ts';
import type { Audience } from './propagation.ts';

/**
 * What the core announces, so that it need not know who cares. Many fire for every command:
 * listen to those only while there is something to do, as WATCH does only while a key is watched.
 */
export class Hooks {
  /** Config is read and the port is open. Parts start in the order of the feature list. */
  readonly started = new Signal();
  /** The data on disk is in memory, or there was none. */
  readonly ready = new Signal();
  /** `hz` times a second, except while the server loads data or a script keeps it busy. */
  readonly cron = new Signal();
  /** The turn's work is done, and replies are about to be written. */
  readonly beforeReplies = new Signal();
  /** A clean exit is certain, and this is the last moment to write anything. */
  readonly exiting = new Signal();
  readonly statsReset = new Signal();
  /** The server has become a replica, or a master. */
  readonly roleChanged = new Signal();
  /** Something took long enough that the latency monitor may want to know. */
  readonly latencySampled = new Signal<string, number>();

  readonly clientAccepted = new Signal<Client>();
  /** By RESET, and just before `clientClosed`: drop whatever mode it is in. */
  readonly clientReset = new Signal<Client>();
  readonly clientClosed = new Signal<Client>();
  /** Its unread input or unsent output is large, or has just stopped being so. */
  readonly buffersResized = new Signal<Client>();
  /** After every handler, inside transactions and scripts too, with its duration in nanoseconds and its reply. */
  readonly commandCalled = new Signal<Client, Command, Bytes[], number, Reply | undefined>();
  /** In place of that, for a command that an AOF holds outside any transaction. */
  readonly commandReplayed = new Signal<Client, Command>();
  /** In place of that, for now: the handler has left its client waiting. */
  readonly commandWaits = new Signal<Client, Command, Bytes[]>();
  /** A client's own command is over, propagated and answered; or it was queued, or refused. */
  readonly commandDone = new Signal<Client>();
  /** For checkers: a client's command was refused or has failed, or the client was turned away. */
  readonly errorReplied = new Signal<Client, ReplyError>();
  /** A command from a master or a replica has produced a reply, which is not sent. */
  readonly replyWithheld = new Signal<Client, Reply>();
  /** The running command was known for one sent before, and so changes nothing, though replicas get it. */
  readonly duplicateIgnored = new Signal();
  /** An encoded command for replicas or the AOF, and its database (-1 for any). */
  readonly propagated = new Signal<Bytes, number, Audience>();

  readonly keyAdded = new Signal<Database, Entry>();
  readonly keyRemoved = new Signal<Database, Entry>();
  /** With the old value. Not for one plain string in place of another. */
  readonly valueReplaced = new Signal<Database, Entry, Value>();
  readonly keyModified = new Signal<Database, Bytes>();
  readonly keyDiscarded = new Signal<Database, Entry, 'expired' | 'evicted'>();
  readonly keyEvent = new Signal<Database, EventClass, string, Bytes>();
  /** After a `keyEvent` of a hash: the event, the key and the fields that it concerns. */
  readonly fieldEvent = new Signal<Database, string, Bytes, readonly Bytes[]>();
  /** The server is about to pass on its own deletion of some expired fields. */
  readonly fieldsDiscarded = new Signal();
  /** With the keys that it had before. */
  readonly keyspaceExchanged = new Signal<Database, Keyspace>();
  /** FLUSHDB, FLUSHALL or a full sync has emptied one database, or (undefined) all. */
  readonly flushed = new Signal<Database | undefined>();
  /** After `flushed`, for FLUSHALL alone: the snapshot on disk must not bring the data back. */
  readonly wiped = new Signal();

  /** For checkers: the whole dataset was captured as these bytes, or replaced by what they hold. */
  readonly snapshotTaken = new Signal<Bytes>();
  readonly snapshotLoaded = new Signal<Bytes>();
}
