import type { Bytes } from '../../../sim/bytes.ts';
import { ReplyError } from '../../protocol/reply.ts';
import { CAPACITY, STRING_TOO_LONG } from '../../server/capacity.ts';
import type { Client } from '../../server/client.ts';
import type { Database } from '../../store/database.ts';
import { bytesOf, MutableString, type StringValue } from '../../store/mutable-string.ts';
import { type EntryOf, typeCheck } from '../typed-keys.ts';

export type StringEntry = EntryOf<StringValue>;

const TOO_LONG = new ReplyError('ERR string exceeds maximum allowed size (proto-max-bulk-len)');

export const asString = typeCheck<StringValue>('string');

export function readString(db: Database, key: Bytes): Bytes | null {
  const entry = asString(db.read(key));
  return entry ? bytesOf(entry.value) : null;
}

/** The entry's value, ready to be edited in place. */
export function mutableIn(db: Database, entry: StringEntry): MutableString {
  if (typeof entry.value === 'string') {
    entry.value = new MutableString(entry.value);
    db.keyspace.weigh(entry);
  }
  return entry.value;
}

/** The entry that a lookup found, or a new one of that many zero bytes. Throws if that is too long. */
export function orZeros(
  client: Client,
  key: Bytes,
  found: StringEntry | undefined,
  length: number,
): StringEntry {
  checkLength(client, length, found?.value.length);
  return found ?? (client.db.add(key, new MutableString(new Uint8Array(length))) as StringEntry);
}

export function isAllowedLength(client: Client, length: number): boolean {
  return client.isObeyed || length <= client.server.config.values['proto-max-bulk-len'];
}

/** Throws unless a string may grow to that length. */
export function checkLength(client: Client, length: number, oldLength = 0): void {
  if (client.isObeyed) return;
  if (!isAllowedLength(client, length)) throw TOO_LONG;
  if (length > CAPACITY.stringBytes) throw STRING_TOO_LONG;
  if (length > oldLength) client.server.capacity.require(client, length - oldLength);
}

/** Turns inclusive indexes, negative from the end, into `[start, end)`, which may be empty or reversed. */
export function clampedRange(first: number, last: number, length: number): [number, number] {
  const start = first < 0 ? Math.max(0, length + first) : first;
  return [start, Math.min(length, (last < 0 ? Math.max(0, length + last) : last) + 1)];
}
