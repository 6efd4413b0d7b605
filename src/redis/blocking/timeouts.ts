import type { Bytes } from '../../sim/bytes.ts';
import { doubleArgument, int64Argument } from '../commands/arguments.ts';
import { INT64_MAX, type Int64 } from '../protocol/numbers.ts';
import { ReplyError } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';

const NEGATIVE = new ReplyError('ERR timeout is negative');
const OUT_OF_RANGE = new ReplyError('ERR timeout is out of range');

/** Both readers give milliseconds, with zero for no limit. */
export function secondsTimeoutArgument(client: Client, arg: Bytes): number {
  return checked(client, Math.ceil(doubleArgument(arg, 'timeout is not a float or out of range') * 1000));
}

export function millisecondsTimeoutArgument(client: Client, arg: Bytes): number {
  return checked(client, int64Argument(arg, 'timeout is not an integer or out of range'));
}

function checked({ server }: Client, timeoutMs: Int64): number {
  if (timeoutMs < 0) throw NEGATIVE;
  if (timeoutMs > Number.MAX_SAFE_INTEGER && timeoutMs > INT64_MAX - BigInt(server.nowMs)) throw OUT_OF_RANGE;
  return Number(timeoutMs);
}
