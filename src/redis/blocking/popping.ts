import type { Bytes } from '../../sim/bytes.ts';
import { rangedArgument } from '../commands/arguments.ts';
import type { Handler } from '../commands/command.ts';
import { SYNTAX_ERROR } from '../commands/errors.ts';
import type { EntryOf } from '../commands/typed-keys.ts';
import { INT64_MAX } from '../protocol/numbers.ts';
import { NULL_ARRAY, type Reply } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import type { Container, Entry, ValueType } from '../store/value.ts';
import { BlockedClients } from './blocked-clients.ts';
import { secondsTimeoutArgument } from './timeouts.ts';

/** What lists and sorted sets have in common: two ends to pop from, at the first of several keys. */
export interface Poppable<V extends Container, End> {
  readonly type: ValueType;
  readonly check: (entry: Entry | undefined) => EntryOf<V> | undefined;
  readonly endArgument: (arg: Bytes) => End;
  /** The command that pops from that end of one key without waiting. Replicas get this. */
  readonly plainCommand: (end: End) => Bytes;
  /** Pops one element, and gives what follows the key in the reply. */
  readonly popOne: (client: Client, entry: EntryOf<V>, end: End) => Reply[];
  readonly popMany: (client: Client, entry: EntryOf<V>, end: End, count: number) => Reply[];
}

/** BLPOP and its kin: `key [key ...] timeout`. */
export function blockingPop<V extends Container, End>(kind: Poppable<V, End>, end: End): Handler {
  return (client, args) => {
    const timeoutMs = secondsTimeoutArgument(client, args[args.length - 1]);
    const keys = args.slice(1, -1);
    const entry = firstPresent(client, kind, keys);
    if (!entry) return waitFor(client, kind.type, keys, timeoutMs);
    client.replicateAs([kind.plainCommand(end), entry.key]);
    return [entry.key, ...kind.popOne(client, entry, end)];
  };
}

/** LMPOP and its kin: `[timeout] numkeys key [key ...] end [COUNT count]`. */
export function multiPop<V extends Container, End>(kind: Poppable<V, End>, isBlocking: boolean): Handler {
  const firstKeyAt = isBlocking ? 3 : 2;
  return (client, args) => {
    const keyCount = rangedArgument(args[firstKeyAt - 1], 1, INT64_MAX, 'numkeys should be greater than 0');
    const endAt = firstKeyAt + keyCount;
    if (endAt >= args.length) throw SYNTAX_ERROR;
    const end = kind.endArgument(args[endAt]);
    const wanted = countOption(args.slice(endAt + 1));
    const timeoutMs = isBlocking ? secondsTimeoutArgument(client, args[1]) : 0;
    const keys = args.slice(firstKeyAt, endAt);
    const entry = firstPresent(client, kind, keys);
    if (!entry) return isBlocking ? waitFor(client, kind.type, keys, timeoutMs) : NULL_ARRAY;
    const count = Math.min(wanted, entry.value.length);
    client.replicateAs([kind.plainCommand(end), entry.key, String(count)]);
    return [entry.key, kind.popMany(client, entry, end, count)];
  };
}

function countOption(options: readonly Bytes[]): number {
  if (options.length === 0) return 1;
  if (options.length === 1 || options[0].toUpperCase() !== 'COUNT') throw SYNTAX_ERROR;
  const count = rangedArgument(options[1], 1, INT64_MAX, 'count should be greater than 0');
  if (options.length > 2) throw SYNTAX_ERROR;
  return count;
}

function firstPresent<V extends Container, End>(
  { db }: Client,
  { check }: Poppable<V, End>,
  keys: readonly Bytes[],
): EntryOf<V> | undefined {
  for (const key of keys) {
    const entry = check(db.write(key));
    if (entry) return entry;
  }
  return undefined;
}

function waitFor(client: Client, type: ValueType, keys: Bytes[], timeoutMs: number): Reply | undefined {
  if (client.mustNotWait) return NULL_ARRAY;
  return client.server.part(BlockedClients).block(client, { type, keys, timeoutMs });
}
