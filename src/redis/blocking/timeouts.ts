import type { Bytes } from '../../sim/bytes.ts';
import { int64Argument } from '../commands/arguments.ts';
import { parseDouble } from '../protocol/doubles.ts';
import { isLongDouble } from '../protocol/long-doubles.ts';
import { INT64_MAX, type Int64 } from '../protocol/numbers.ts';
import { ReplyError } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';

const NOT_A_FLOAT = new ReplyError('ERR timeout is not a float or out of range');
const NEGATIVE = new ReplyError('ERR timeout is negative');
const OUT_OF_RANGE = new ReplyError('ERR timeout is out of range');

/** Both readers give milliseconds, with zero for no limit. */
export function secondsTimeoutArgument(client: Client, arg: Bytes): number {
  // Redis reads a long double, so a number too large for a double is still a number.
  const seconds = parseDouble(arg) ?? (isLongDouble(arg) ? Number(arg) : NaN);
  if (Number.isNaN(seconds)) throw NOT_A_FLOAT;
  return checked(client, Math.ceil(seconds * 1000));
}

export function millisecondsTimeoutArgument(client: Client, arg: Bytes): number {
  return checked(client, int64Argument(arg, 'timeout is not an integer or out of range'));
}

function checked({ server }: Client, timeoutMs: Int64): number {
  if (timeoutMs < 0) throw NEGATIVE;
  if (timeoutMs > Number.MAX_SAFE_INTEGER && timeoutMs > INT64_MAX - BigInt(server.nowMs)) throw OUT_OF_RANGE;
  return Number(timeoutMs);
}
