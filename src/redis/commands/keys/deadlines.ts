import { addInt64, type Int64, toInt64 } from '../../protocol/numbers.ts';
import { ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { type Entry, NEVER } from '../../store/value.ts';

/** The four ways to give an expiry time, by the names that SET has for them. */
export const TIME_UNITS = ['EX', 'PX', 'EXAT', 'PXAT'] as const;
export type TimeUnit = (typeof TIME_UNITS)[number];
export const TIME_SYNTAX =
  'EX seconds | PX milliseconds | EXAT unix-time-seconds | PXAT unix-time-milliseconds';

const LARGEST_PLAIN_SECONDS = 2 ** 40;

export function isTimeUnit(word: string): word is TimeUnit {
  return TIME_UNITS.includes(word as TimeUnit);
}

export function invalidExpireTime(commandName: string): ReplyError {
  return new ReplyError(`ERR invalid expire time in '${commandName.toLowerCase()}' command`);
}

/** Wall time in milliseconds. Undefined when it does not fit 64 bits. */
export function deadlineOf({ server }: Client, time: Int64, unit: TimeUnit): Int64 | undefined {
  const ms = unit === 'PX' || unit === 'PXAT' ? time : secondsToMs(time);
  return ms === undefined || unit === 'EXAT' || unit === 'PXAT' ? ms : addInt64(ms, server.nowMs);
}

function secondsToMs(seconds: Int64): Int64 | undefined {
  const isPlain = typeof seconds === 'number' && Math.abs(seconds) < LARGEST_PLAIN_SECONDS;
  return isPlain ? seconds * 1000 : toInt64(BigInt(seconds) * 1000n);
}

/**
 * Sets the expiry time. If that has passed it deletes the key, has that replicated, and returns false.
 * Otherwise the caller replicates the absolute time, so that a delay cannot lengthen a key's life.
 */
export function expireAt(client: Client, entry: Entry, atMs: Int64): boolean {
  if (hasPassed(client, atMs)) {
    deleteAsExpired(client, entry);
    return false;
  }
  client.db.setExpiry(entry, atMs < 0 ? 0 : atMs);
  client.db.changed(entry, 'generic', 'expire');
  return true;
}

/**
 * Whether a key that is given this expiry time is to be deleted at once. It never is on a replica, in import mode,
 * in a slot that is arriving or while loading, because there the deletion is still to come from the data's source.
 */
export function hasPassed({ server, migration }: Client, atMs: Int64): boolean {
  return atMs <= server.nowMs && !server.isLoading && !server.isReplica && !server.isImporting && !migration;
}

/** For a key that a command has given a time that has passed. */
export function deleteAsExpired(client: Client, entry: Entry): void {
  const { db, server } = client;
  if (server.profile.rules.pastDeadlineExpires) {
    db.expire(entry);
    server.changeCount++;
    client.replicateAs();
    return;
  }
  const isLazy = server.config.values['lazyfree-lazy-expire'];
  db.delete(entry, 'del', isLazy);
  client.replicateAs([isLazy ? 'UNLINK' : 'DEL', entry.key]);
}

/** Returns false when it had no expiry time. */
export function persist({ db }: Client, entry: Entry): boolean {
  if (entry.expiresAtMs === NEVER) return false;
  db.setExpiry(entry, NEVER);
  db.changed(entry, 'generic', 'persist');
  return true;
}
