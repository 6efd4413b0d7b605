/**
 * Redis and Valkey each gave hash fields expiry times, under the same command names. What the commands do is
 * written once, in `commands.ts` and `edit.ts`. A dialect holds the rest: how arguments are read and refused,
 * what becomes of a field that has expired but is still there, and what replicas are told.
 */
import type { Bytes } from '../../../../sim/bytes.ts';
import type { Int64 } from '../../../protocol/numbers.ts';
import type { Client } from '../../../server/client.ts';
import type { Hash } from '../../../store/hash.ts';
import { inBatches } from '../../../value-types/batches.ts';
import type { TimeUnit } from '../../keys/deadlines.ts';
import type { EntryOf } from '../../typed-keys.ts';

/** A command's arguments, read and checked, and the hash that it names. */
export class Request {
  entry: EntryOf<Hash> | undefined = undefined;
  /** What follows the count of fields. For HSETEX, a value follows each field. */
  items: Bytes[] = [];
  /** Where the word FIELDS is among the arguments. */
  fieldsAt = 0;
  /** Such as NX or KEEPTTL, in upper case. */
  readonly options: string[] = [];
  atMs: Int64 | undefined = undefined;
  unit: TimeUnit | undefined = undefined;
  /** Where the time is among the arguments. */
  timeAt = 0;
}

export type Rewrite = (args: Bytes[], request: Request, changedFields: readonly Bytes[]) => readonly Bytes[];

export interface Dialect {
  /** Each of these looks the key up and checks the arguments, in the order that decides which error comes first. */
  readonly read: {
    expire(client: Client, args: Bytes[], unit: TimeUnit): Request;
    getAndExpire(client: Client, args: Bytes[]): Request;
    setAndExpire(client: Client, args: Bytes[]): Request;
    /** A command that takes only fields. */
    fields(client: Client, args: Bytes[], isWriting: boolean): Request;
  };
  /** What replicas and the AOF are given in place of each command. */
  readonly replicate: {
    readonly expire: Rewrite;
    readonly setAndExpire: Rewrite;
    readonly getAndDelete: Rewrite;
    /** The fields that HGETEX passes on. */
    fieldsOfGet(request: Request, changedFields: readonly Bytes[]): readonly Bytes[];
  };
  /**
   * Redis deletes an expired field when a command reads it, and otherwise takes it for a live one.
   * Valkey hides it from every command, and leaves it for active expiry or for the next write to that field.
   */
  readonly deletesOnRead: boolean;
  /** A small hash stays a listpack when a field is given a time. */
  readonly hasListpackWithTimes: boolean;
  /** How many expired fields one HDEL passes on. */
  readonly fieldsPerDeletion: number;
  /** When active expiry deletes a hash's last field, replicas are also told to delete the key, in one transaction. */
  readonly passesOnEmptiedKey: boolean;
  /** The keyspace event of a field that is given a time in the past. */
  readonly eventOfPastTime: 'hdel' | 'hexpired';
  /** Added to milliseconds before they are cut to whole seconds. */
  readonly roundingMs: number;
}

/** The argument in upper case. Converting is slow, so FIELDS, which every command has, is recognised first. */
export function keywordOf(arg: Bytes): string {
  return arg === 'FIELDS' ? 'FIELDS' : arg.toUpperCase();
}

export function fieldsClause(fields: readonly Bytes[]): Bytes[] {
  return ['FIELDS', String(fields.length), ...fields];
}

/** A delay on the way to a replica must not lengthen a field's life. */
export function withAbsoluteTime(
  args: Bytes[],
  { atMs, unit, timeAt }: Request,
  word: Bytes,
  wordAt: number,
): Bytes[] {
  const absolute = args.slice();
  if (atMs === undefined || unit === 'PXAT') return absolute;
  absolute[wordAt] = word;
  absolute[timeAt] = String(atMs);
  return absolute;
}

export function deletionsOf(key: Bytes, fields: readonly Bytes[], { fieldsPerDeletion }: Dialect): Bytes[][] {
  return inBatches('HDEL', key, fields, 1, fieldsPerDeletion);
}

/** Whether HSETEX's conditions fail before any field is looked at. */
export function isForbiddenByKey({ entry, options }: Request): boolean {
  return entry ? options.includes('NX') : options.includes('XX') || options.includes('FXX');
}
