import type { Bytes } from '../../sim/bytes.ts';
import { ReplyError } from '../protocol/reply.ts';
import { PubSub, type SubscriptionKind } from '../pubsub/pubsub.ts';
import type { Client } from '../server/client.ts';

export type ClientType = 'normal' | 'replica' | 'master' | 'pubsub';

const REPLY_BUFFER_BYTES = 16 * 1024;
/** The client structure and its empty tables. */
const CLIENT_BYTES = 904;
/** Descriptors below this are the standard streams, the event loop and the listeners. */
const FIRST_DESCRIPTOR = 5;

export function typeOf(client: Client): ClientType {
  if (client.kind === 'master' || client.kind === 'replica') return client.kind;
  return client.subscriptionCount > 0 ? 'pubsub' : 'normal';
}

export function typeArgument(arg: Bytes): ClientType {
  const type = arg.toLowerCase().replace(/^slave$/, 'replica');
  if (type === 'normal' || type === 'replica' || type === 'master' || type === 'pubsub') return type;
  throw new ReplyError(`ERR Unknown client type '${arg}'`);
}

export function localAddressOf({ server, link }: Client): string {
  return `${link?.socket.isBridged ? '127.0.0.1' : server.host.ip}:${link?.socket.localPort}`;
}

/** Its line in CLIENT LIST. */
export function describeClient(client: Client): Bytes {
  const { server, link, transaction } = client;
  const secondsSince = (ms: number): number => Math.floor(server.nowMs / 1000) - Math.floor(ms / 1000);
  const subscribed = (kind: SubscriptionKind): number =>
    server.existingPart(PubSub)?.[kind].of(client).size ?? 0;
  const outputBytes = link?.output.sizeBytes ?? 0;
  const fields = {
    id: client.id,
    addr: link?.address ?? '',
    laddr: localAddressOf(client),
    fd: client.id + FIRST_DESCRIPTOR,
    name: client.name,
    age: secondsSince(client.createdMs),
    idle: secondsSince(client.lastActiveMs),
    flags: flagsOf(client),
    db: client.db.index,
    sub: subscribed('channels'),
    psub: subscribed('patterns'),
    ssub: subscribed('shardChannels'),
    multi: transaction?.queued.length ?? -1,
    qbuf: link?.parser.waitingBytes ?? 0,
    omem: Math.max(0, outputBytes - REPLY_BUFFER_BYTES),
    'tot-mem': CLIENT_BYTES + outputBytes,
    cmd: client.lastCommand?.fullName ?? 'NULL',
    user: client.userName ?? '(superuser)',
    resp: client.protocol,
    'lib-name': client.libraryName,
    'lib-ver': client.libraryVersion,
  };
  return Object.entries(fields)
    .map(([name, value]) => `${name}=${value}`)
    .join(' ');
}

function flagsOf(client: Client): string {
  const flags = {
    O: client.isMonitor,
    S: client.kind === 'replica',
    M: client.kind === 'master',
    P: client.subscriptionCount > 0,
    x: client.transaction,
    b: client.wait,
    c: client.link?.isClosing,
    e: client.isNoEvict,
    T: client.isNoTouch,
  };
  return (
    Object.entries(flags)
      .flatMap(([letter, isSet]) => (isSet ? letter : []))
      .join('') || 'N'
  );
}
