import type { Bytes } from '../../../sim/bytes.ts';
import { BlockedClients } from '../../blocking/blocked-clients.ts';
import type { Reply } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { Cost } from '../../server/cost.ts';
import { Stream } from '../../store/stream.ts';
import type { StreamEntry } from '../../store/stream-node.ts';
import { type EntryOf, typeCheck } from '../typed-keys.ts';

export type StreamKey = EntryOf<Stream>;

export const asStream = typeCheck<Stream>('stream');

export function createStream({ db, server }: Client, key: Bytes): StreamKey {
  return db.add(key, new Stream(server.config.values)) as StreamKey;
}

export function entryReply({ id, fields }: StreamEntry): Reply {
  return [id.toString(), fields];
}

/** The reply's nesting hides the fields from the usual charge, so they are paid for here. */
export function entriesReply(client: Client, entries: readonly StreamEntry[]): Reply[] {
  client.work(entries.reduce((count, { fields }) => count + 3 + fields.length, 0) * Cost.element);
  return entries.map(entryReply);
}

/** Reports an edit to groups or counters. Unlike one to entries, WATCH and tracking do not see it. */
export function amended({ db, server }: Client, stream: StreamKey, event?: string, count = 1): void {
  db.keyspace.weigh(stream);
  server.changeCount += count;
  if (event) db.notify('stream', event, stream.key);
}

export function wakeReaders({ db, server }: Client, key: Bytes): void {
  server.existingPart(BlockedClients)?.signal(db, key);
}
