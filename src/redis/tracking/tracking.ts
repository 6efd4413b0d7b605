import { type Bytes, detached } from '../../sim/bytes.ts';
import { type Command, Flag } from '../commands/command.ts';
import { Push } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import type { Server } from '../server/server.ts';
import { Dict } from '../store/dict.ts';
import { Broadcasts } from './broadcasts.ts';

/** How one connection has asked to be told that its cache is out of date. */
export interface Tracker {
  readonly client: Client;
  readonly mode: 'default' | 'bcast' | 'optin' | 'optout';
  /** The connection to tell in its place, or 0. */
  readonly redirectId: number;
  /** It does not hear of its own writes. */
  readonly isNoLoop: boolean;
  readonly prefixes: readonly Bytes[];
  /** CLIENT CACHING has made an exception of the next command. */
  isExcepting: boolean;
  isRedirectBroken: boolean;
}

/** Client-side caching: remembers who read each key, and tells them once when it changes. */
export class Tracking {
  readonly trackers = new Map<Client, Tracker>();
  /** Ids, so that a closed connection needs no sweep. Databases are not told apart, as in Redis. */
  private readers = new Dict<Set<number>>();
  private readerCount = 0;
  private readonly broadcasts = new Broadcasts();
  private isDiscarding = false;

  constructor(private readonly server: Server) {
    const { hooks } = server;
    hooks.commandCalled.on((_, command, args) => this.rememberReads(command, args));
    hooks.commandDone.on((client) => this.afterCommand(client));
    hooks.keyDiscarded.on(() => (this.isDiscarding = true));
    hooks.keyModified.on((_, key) => this.onModified(key));
    hooks.flushed.on(() => this.invalidateAll());
    hooks.beforeReplies.on(() => this.broadcasts.drain((tracker, keys) => this.tell(tracker, keys)));
    hooks.clientReset.on((client) => this.stop(client));
    server.info.add('Clients', () => ({ tracking_clients: this.trackers.size }));
    server.info.add('Stats', () => ({
      tracking_total_keys: this.readers.size,
      tracking_total_items: this.readerCount,
      tracking_total_prefixes: this.broadcasts.prefixCount,
    }));
  }

  start(tracker: Tracker): void {
    const replaced = this.trackers.get(tracker.client);
    this.trackers.set(tracker.client, tracker);
    this.broadcasts.replace(replaced, tracker);
  }

  stop(client: Client): void {
    this.broadcasts.replace(this.trackers.get(client), undefined);
    this.trackers.delete(client);
  }

  /** Reads inside a script count for the client that called it, and its declared keys do not. */
  private rememberReads(command: Command, args: Bytes[]): void {
    const { currentClient } = this.server;
    const tracker = command.flags & Flag.readonly && currentClient && this.trackers.get(currentClient);
    if (!tracker || tracker.mode === 'bcast' || command.group === 'scripting') return;
    if (tracker.mode !== 'default' && tracker.isExcepting !== (tracker.mode === 'optin')) return;
    for (const { index } of command.keysIn(args) ?? []) {
      let ids = this.readers.get(args[index]);
      if (!ids) this.readers.add(detached(args[index]), (ids = new Set()));
      if (!ids.has(tracker.client.id)) this.readerCount++;
      ids.add(tracker.client.id);
    }
  }

  private afterCommand(client: Client): void {
    const tracker = this.trackers.get(client);
    if (tracker && !client.transaction && client.lastCommand?.parent?.fullName !== 'client') {
      tracker.isExcepting = false;
    }
    // The table makes room by having clients drop keys that are still good.
    const limit = this.server.config.values['tracking-table-max-keys'] || Infinity;
    while (this.readers.size > limit) {
      this.invalidate(this.server.host.random('tracking').pick(this.readers.keys), undefined);
    }
  }

  private onModified(key: Bytes): void {
    const writer = this.isDiscarding ? undefined : this.server.currentClient;
    this.isDiscarding = false;
    this.broadcasts.note(key, writer);
    this.invalidate(key, this.server.currentClient);
  }

  private invalidate(key: Bytes, writer: Client | undefined): void {
    const ids = this.readers.get(key);
    if (!ids) return;
    this.readers.delete(key);
    this.readerCount -= ids.size;
    for (const id of ids) {
      const client = this.server.clients.all.get(id);
      const tracker = client && this.trackers.get(client);
      if (tracker && tracker.mode !== 'bcast' && !(tracker.isNoLoop && client === writer))
        this.tell(tracker, [key]);
    }
  }

  private invalidateAll(): void {
    this.readers = new Dict();
    this.readerCount = 0;
    for (const tracker of this.trackers.values()) this.tell(tracker, null);
  }

  /** Null stands for every key. RESP2 has no pushes, so there only a subscriber can be told. */
  private tell(tracker: Tracker, keys: Bytes[] | null): void {
    const { client, redirectId } = tracker;
    const target = redirectId === 0 ? client : this.server.clients.all.get(redirectId);
    if (!target) {
      tracker.isRedirectBroken = true;
      if (client.protocol === 3) client.push(new Push(['tracking-redir-broken', redirectId]));
    } else if (target.protocol === 3) {
      target.push(new Push(['invalidate', keys]));
    } else if (redirectId !== 0 && target.subscriptionCount > 0) {
      target.push(['message', '__redis__:invalidate', keys]);
    }
  }
}

export function trackerOf(client: Client): Tracker | undefined {
  return client.server.existingPart(Tracking)?.trackers.get(client);
}
