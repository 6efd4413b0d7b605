import { secondsSince } from '../server/seconds.ts';
import type { Client } from '../server/client.ts';
import { FIXED_BUFFER_BYTES, REPLY_BLOCK_BYTES } from '../server/client-link.ts';

// What Redis would have allocated for a connection. It grows buffers on demand and trims them from
// its cron; here the same sizes follow from how long ago the connection last needed them.

const READ_BUFFER_BYTES = 20_474;
const TRIMMED_REPLY_BYTES = 1024;
/** The client structure and its empty tables. */
const CLIENT_BYTES = 904;
const QUERY_TRIM_SECONDS = 2;
const SUBSCRIPTION_BYTES = 32;

export interface Buffers {
  queryBytes: number;
  queryRoomBytes: number;
  argumentBytes: number;
  queuedBytes: number;
  replyBufferBytes: number;
  replyBytes: number;
  /** Replies beyond the fixed buffer. */
  overflowBytes: number;
  overflowBlocks: number;
  totalBytes: number;
}

export function buffersOf(client: Client): Buffers {
  const { server, link } = client;
  const isRunning = server.currentClient === client;
  const queryBytes = (isRunning ? link?.parser.heldBytes : link?.parser.waitingBytes) ?? 0;
  const isIdle = secondsSince(server, client.lastActiveMs) > QUERY_TRIM_SECONDS;
  const queryCapacity = Math.max(
    queryBytes,
    isIdle ? 0 : Math.max(READ_BUFFER_BYTES, link?.parser.neededBytes ?? 0),
  );
  const argumentBytes =
    isRunning || client.wait ? lengthOfAll(client.args) : (link?.parser.partialBytes ?? 0);
  const queuedBytes = client.transaction?.queued.reduce((sum, { args }) => sum + lengthOfAll(args), 0) ?? 0;
  const outputBytes = link?.output.sizeBytes ?? 0;
  const isNew = server.nowMs - client.createdMs < 2 * server.cron.periodMs;
  const replyBufferBytes =
    isNew || outputBytes > TRIMMED_REPLY_BYTES ? FIXED_BUFFER_BYTES : TRIMMED_REPLY_BYTES;
  const overflowBytes = link?.overflowBytes ?? 0;
  const stateBytes =
    CLIENT_BYTES + argumentBytes + queuedBytes + client.subscriptionCount * SUBSCRIPTION_BYTES;
  return {
    queryBytes,
    queryRoomBytes: queryCapacity - queryBytes,
    argumentBytes,
    queuedBytes,
    replyBufferBytes,
    replyBytes: Math.min(outputBytes, FIXED_BUFFER_BYTES),
    overflowBytes,
    overflowBlocks: overflowBytes / REPLY_BLOCK_BYTES,
    totalBytes: stateBytes + queryCapacity + replyBufferBytes + overflowBytes,
  };
}

function lengthOfAll(args: readonly string[]): number {
  return args.reduce((sum, arg) => sum + arg.length, 0);
}
