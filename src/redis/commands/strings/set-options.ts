import type { Bytes } from '../../../sim/bytes.ts';
import type { Int64 } from '../../protocol/numbers.ts';
import type { Client } from '../../server/client.ts';
import { int64Argument } from '../arguments.ts';
import { SYNTAX_ERROR } from '../errors.ts';
import { deadlineOf, invalidExpireTime, isTimeUnit, type TimeUnit } from '../keys/deadlines.ts';

/** Whether a command may go on, given the string that its key holds, or null for none. */
export type Comparison = (current: Bytes | null) => boolean;

export interface SetOptions {
  condition: string | undefined;
  comparison: Comparison | undefined;
  /** The option that asked for the comparison. */
  comparedBy?: string;
  expiry: TimeUnit | 'KEEPTTL' | 'PERSIST' | undefined;
  /** The argument of an expiry that takes one. */
  time: Bytes | undefined;
  /** Where the word GET stands, if it does. */
  getIndexes: number[] | undefined;
}

/** The options that a command takes beside an expiry time. */
export interface Grammar {
  readonly words: readonly string[];
  /** Reads an option that takes one argument. Returns false if it is not one. */
  readOther?(this: void, options: SetOptions, word: string, value: Bytes): boolean;
}

export function setOptions(condition?: 'NX', expiry?: TimeUnit, time?: Bytes): SetOptions {
  return { condition, comparison: undefined, expiry, time, getIndexes: undefined };
}

/** The options of SET and its kin. One may be repeated, but not joined by its rival. */
export function readOptions(args: readonly Bytes[], from: number, { words, readOther }: Grammar): SetOptions {
  const options = setOptions();
  for (let index = from; index < args.length; index++) {
    const word = args[index].toUpperCase();
    if (words.includes(word)) {
      if (word === 'GET') (options.getIndexes ??= []).push(index);
      else if (word === 'KEEPTTL' || word === 'PERSIST') options.expiry = sole(options.expiry, word);
      else options.condition = sole(options.condition, word);
    } else if (++index === args.length) {
      throw SYNTAX_ERROR;
    } else if (isTimeUnit(word)) {
      options.expiry = sole(options.expiry, word);
      options.time = args[index];
    } else if (!readOther?.(options, word, args[index])) {
      throw SYNTAX_ERROR;
    }
  }
  return options;
}

function sole<T>(earlier: T | undefined, choice: T): T {
  if (earlier !== undefined && earlier !== choice) throw SYNTAX_ERROR;
  return choice;
}

/** The wall time that the options ask for, if they give one. */
export function deadlineIn(
  client: Client,
  { expiry, time }: Pick<SetOptions, 'expiry' | 'time'>,
  commandName: Bytes,
): Int64 | undefined {
  if (time === undefined) return undefined;
  const amount = int64Argument(time);
  const atMs = amount > 0 ? deadlineOf(client, amount, expiry as TimeUnit) : undefined;
  if (atMs === undefined) throw invalidExpireTime(commandName);
  return atMs;
}
