import type { Bytes } from '../../../sim/bytes.ts';
import type { Int64 } from '../../protocol/numbers.ts';
import type { Client } from '../../server/client.ts';
import { int64Argument } from '../arguments.ts';
import { SYNTAX_ERROR } from '../errors.ts';
import { deadlineOf, invalidExpireTime, type TimeUnit } from '../keys/deadlines.ts';

export interface SetOptions {
  condition: 'NX' | 'XX' | undefined;
  expiry: TimeUnit | 'KEEPTTL' | 'PERSIST' | undefined;
  /** The argument of an expiry that takes one. */
  time: Bytes | undefined;
  returnsOld: boolean;
}

export function setOptions(condition?: 'NX', expiry?: TimeUnit, time?: Bytes): SetOptions {
  return { condition, expiry, time, returnsOld: false };
}

/** The options of SET, or of GETEX. One may be repeated, but not joined by its rival. */
export function readOptions(args: readonly Bytes[], command: 'SET' | 'GETEX'): SetOptions {
  const options = setOptions();
  const isSet = command === 'SET';
  for (let index = isSet ? 3 : 2; index < args.length; index++) {
    const word = args[index].toUpperCase();
    if (isSet && word === 'GET') {
      options.returnsOld = true;
    } else if (isSet && (word === 'NX' || word === 'XX')) {
      options.condition = sole(options.condition, word);
    } else if (word === 'KEEPTTL' ? isSet : word === 'PERSIST' && !isSet) {
      options.expiry = sole(options.expiry, isSet ? 'KEEPTTL' : 'PERSIST');
    } else if (
      (word === 'EX' || word === 'PX' || word === 'EXAT' || word === 'PXAT') &&
      ++index < args.length
    ) {
      options.expiry = sole(options.expiry, word);
      options.time = args[index];
    } else {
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
  { expiry, time }: SetOptions,
  commandName: Bytes,
): Int64 | undefined {
  if (time === undefined) return undefined;
  const amount = int64Argument(time);
  const atMs = amount > 0 ? deadlineOf(client, amount, expiry as TimeUnit) : undefined;
  if (atMs === undefined) throw invalidExpireTime(commandName);
  return atMs;
}
