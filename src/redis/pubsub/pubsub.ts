import { type Bytes, detached } from '../../sim/bytes.ts';
import { Signal } from '../../sim/signal.ts';
import type { Command, Handler } from '../commands/command.ts';
import { encodeOrRefuse, type Protocol } from '../protocol/encode.ts';
import { matchesGlob } from '../protocol/glob.ts';
import { Encoded, Push, ReplyError } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import { Cost } from '../server/cost.ts';
import type { Server } from '../server/server.ts';

const ALLOWED_WHILE_SUBSCRIBED = /^([ps]?(un)?subscribe|ping|quit|reset)$/;
const NOTHING: ReadonlySet<never> = new Set();

/** Who listens to what, for one kind of name: channels, patterns or shard channels. */
export class Subscriptions {
  readonly byName = new Map<Bytes, Set<Client>>();
  private readonly byClient = new Map<Client, Set<Bytes>>();

  of(client: Client): ReadonlySet<Bytes> {
    return this.byClient.get(client) ?? NOTHING;
  }

  to(name: Bytes): ReadonlySet<Client> {
    return this.byName.get(name) ?? NOTHING;
  }

  add(client: Client, name: Bytes): void {
    if (this.of(client).has(name)) return;
    this.byName.set(name, (this.byName.get(name) ?? new Set<Client>()).add(client));
    this.byClient.set(client, (this.byClient.get(client) ?? new Set<Bytes>()).add(name));
    client.subscriptionCount++;
  }

  remove(client: Client, name: Bytes): void {
    if (!this.byClient.get(client)?.delete(name)) return;
    if (this.of(client).size === 0) this.byClient.delete(client);
    this.byName.get(name)?.delete(client);
    if (this.to(name).size === 0) this.byName.delete(name);
    client.subscriptionCount--;
  }
}

export type SubscriptionKind = 'channels' | 'patterns' | 'shardChannels';
export const SUBSCRIPTION_KINDS: readonly SubscriptionKind[] = ['channels', 'patterns', 'shardChannels'];

/** Publish and subscribe, within one server. */
export class PubSub {
  readonly channels = new Subscriptions();
  readonly patterns = new Subscriptions();
  readonly shardChannels = new Subscriptions();
  /** A client's PUBLISH or SPUBLISH was delivered here: the channel, the message, and which it was. */
  readonly published = new Signal<Bytes, Bytes, boolean>();
  /** Runs in place of PUBLISH, as on a sentinel. */
  publishOverride: Handler | undefined;

  constructor(private readonly server: Server) {
    server.gates.set('subscribed', refuseIfSubscribed);
    server.hooks.clientReset.on((client) => {
      if (client.subscriptionCount === 0) return;
      for (const kind of SUBSCRIPTION_KINDS) {
        for (const name of this[kind].of(client)) this[kind].remove(client, name);
      }
    });
    server.info.add('Stats', () => ({
      pubsub_channels: this.channels.byName.size,
      pubsub_patterns: this.patterns.byName.size,
      pubsubshard_channels: this.shardChannels.byName.size,
    }));
  }

  /** Hands a message to this server's own subscribers, and returns how many deliveries that made. */
  deliver(channel: Bytes, message: Bytes, isShard = false): number {
    const listeners = (isShard ? this.shardChannels : this.channels).to(channel);
    let count = pushToAll(listeners, [isShard ? 'smessage' : 'message', channel, message]);
    if (isShard) return count;
    for (const [pattern, clients] of this.patterns.byName) {
      if (matchesGlob(pattern, channel)) count += pushToAll(clients, ['pmessage', pattern, channel, message]);
    }
    this.server.currentClient?.work((count + this.patterns.byName.size) * Cost.element);
    return count;
  }

  /** Ends subscriptions to shard channels whose slot has gone elsewhere, and tells the subscribers. */
  dropShardChannels(hasLeft: (channel: Bytes) => boolean): void {
    const { shardChannels } = this;
    for (const [channel, clients] of shardChannels.byName) {
      if (!hasLeft(channel)) continue;
      for (const client of clients) {
        shardChannels.remove(client, channel);
        client.push(new Push(['sunsubscribe', channel, shardChannels.of(client).size]));
      }
    }
  }
}

/** The message is encoded once, however many get it. */
function pushToAll(clients: ReadonlySet<Client>, items: Bytes[]): number {
  const byProtocol: Partial<Record<Protocol, Encoded>> = {};
  for (const client of clients) {
    const { protocol } = client;
    client.push((byProtocol[protocol] ??= new Encoded(detached(encodeOrRefuse(new Push(items), protocol)))));
  }
  return clients.size;
}

/** In RESP2 a subscriber could not tell replies from messages. */
function refuseIfSubscribed(client: Client, { fullName }: Command): ReplyError | undefined {
  if (client.subscriptionCount === 0 || client.protocol === 3) return undefined;
  if (ALLOWED_WHILE_SUBSCRIBED.test(fullName)) return undefined;
  return new ReplyError(
    `ERR Can't execute '${fullName}': only (P|S)SUBSCRIBE / (P|S)UNSUBSCRIBE / PING / QUIT / RESET ` +
      'are allowed in this context',
  );
}
