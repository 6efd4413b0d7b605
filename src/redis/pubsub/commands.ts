import type { Bytes } from '../../sim/bytes.ts';
import type { CommandGroup, CommandSpec, Handler } from '../commands/command.ts';
import { subcommandSyntaxError } from '../commands/errors.ts';
import { HELP } from '../commands/help.ts';
import { key, keyRange } from '../commands/key-specs.ts';
import { encodeReply } from '../protocol/encode.ts';
import { matchesGlob } from '../protocol/glob.ts';
import { Encoded, Push, type Reply } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import { PubSub, type SubscriptionKind } from './pubsub.ts';

/** SUBSCRIBE and its five relatives, which confirm each name with a push of its own. */
function subscription(name: string, kind: SubscriptionKind, summary: string): CommandSpec {
  const isJoining = !name.includes('un');
  const run: Handler = (client, args) => {
    const pubsub = client.server.part(PubSub);
    const confirm = (target: Bytes | null): Bytes => {
      const shardCount = pubsub.shardChannels.of(client).size;
      const count = kind === 'shardChannels' ? shardCount : client.subscriptionCount - shardCount;
      return encodeReply(new Push([name, target, count]), client.protocol);
    };
    let bytes = '';
    for (const target of args.length > 1 ? args.slice(1) : [...pubsub[kind].of(client)]) {
      pubsub[kind][isJoining ? 'add' : 'remove'](client, target);
      bytes += confirm(target);
    }
    return evenIfMuted(client, new Encoded(bytes || confirm(null)));
  };
  const word = { channels: 'channel', patterns: 'pattern', shardChannels: 'shardchannel' }[kind];
  const syntax = `${word} [${word} ...]`;
  return {
    name,
    arity: isJoining ? -2 : -1,
    flags: 'pubsub noscript loading stale',
    ...(kind === 'shardChannels' ? { keys: [keyRange(1, -1, 'not_key')] } : { sentinel: 'too' }),
    syntax: isJoining ? syntax : `[${syntax}]`,
    summary,
    run,
  };
}

/** CLIENT REPLY silences replies, and these count as pushes. */
function evenIfMuted(client: Client, confirmations: Encoded): Reply | undefined {
  if (client.replyMode === 'on') return confirmations;
  client.push(confirmations);
  return undefined;
}

function publish(client: Client, args: Bytes[], isShard: boolean): Reply | undefined {
  const { server } = client;
  const pubsub = server.part(PubSub);
  if (pubsub.publishOverride) return pubsub.publishOverride(client, args);
  const count = pubsub.deliver(args[1], args[2], isShard);
  pubsub.published.emit(args[1], args[2], isShard);
  // A cluster carries messages on its bus instead.
  if (server.mode !== 'cluster') server.propagation.add(client.db.index, args, 'replicas');
  return count;
}

function listChannels(kind: SubscriptionKind): Handler {
  return ({ server }, args) => {
    if (args.length > 3) throw subcommandSyntaxError(args);
    const names = [...server.part(PubSub)[kind].byName.keys()];
    return args.length === 2 ? names : names.filter((name) => matchesGlob(args[2], name));
  };
}

function countSubscribers(kind: SubscriptionKind): Handler {
  return ({ server }, args) =>
    args.slice(2).flatMap((name) => [name, server.part(PubSub)[kind].to(name).size]);
}

const PUBLISH = { arity: 3, flags: 'pubsub loading stale fast may_replicate' };
const QUERY = { arity: -2, flags: 'pubsub loading stale' };

export const pubsubCommands: CommandGroup = {
  group: 'pubsub',
  commands: [
    subscription('subscribe', 'channels', 'Listens to channels.'),
    subscription('unsubscribe', 'channels', 'Stops listening to these channels, or to all.'),
    subscription('psubscribe', 'patterns', 'Listens to every channel that matches a pattern.'),
    subscription('punsubscribe', 'patterns', 'Stops listening to these patterns, or to all.'),
    subscription('ssubscribe', 'shardChannels', 'Listens to channels that live in one slot.'),
    subscription('sunsubscribe', 'shardChannels', 'Stops listening to these shard channels, or to all.'),
    {
      ...PUBLISH,
      name: 'publish',
      sentinel: 'too',
      syntax: 'channel message',
      summary: 'Sends a message to whoever listens to the channel now.',
      run: (client, args) => publish(client, args, false),
    },
    {
      ...PUBLISH,
      name: 'spublish',
      keys: [key(1, 'not_key')],
      syntax: 'shardchannel message',
      summary: "Sends a message to listeners in the channel's own shard.",
      run: (client, args) => publish(client, args, true),
    },
    {
      name: 'pubsub',
      arity: -2,
      flags: '',
      syntax: '',
      summary: 'Reports who listens to what.',
      subcommands: [
        {
          ...QUERY,
          name: 'channels',
          syntax: '[pattern]',
          summary: 'Lists the channels that have a subscriber.',
          run: listChannels('channels'),
        },
        {
          ...QUERY,
          name: 'numsub',
          syntax: '[channel [channel ...]]',
          summary: "Counts each channel's subscribers, patterns aside.",
          run: countSubscribers('channels'),
        },
        {
          ...QUERY,
          name: 'numpat',
          arity: 2,
          syntax: '',
          summary: 'Counts the distinct patterns that are listened to.',
          run: ({ server }) => server.part(PubSub).patterns.byName.size,
        },
        {
          ...QUERY,
          name: 'shardchannels',
          syntax: '[pattern]',
          summary: 'Lists the shard channels that have a subscriber.',
          run: listChannels('shardChannels'),
        },
        {
          ...QUERY,
          name: 'shardnumsub',
          syntax: '[shardchannel [shardchannel ...]]',
          summary: "Counts each shard channel's subscribers.",
          run: countSubscribers('shardChannels'),
        },
        HELP,
      ],
    },
  ],
};
