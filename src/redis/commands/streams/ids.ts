import type { Bytes } from '../../../sim/bytes.ts';
import { upToZero } from '../../protocol/c-string.ts';
import { parseUint64, type Uint64, UINT64_MAX } from '../../protocol/numbers.ts';
import { ReplyError } from '../../protocol/reply.ts';
import { StreamId } from '../../store/stream-id.ts';

const INVALID_ID = new ReplyError('ERR Invalid stream ID specified as stream command argument');
const INVALID_START = new ReplyError('ERR invalid start ID for the interval');
const INVALID_END = new ReplyError('ERR invalid end ID for the interval');
const LONGEST_ID = 127;

/** `ms-seq`, or `ms` alone. */
export function parseId(arg: Bytes, missingSeq: Uint64 = 0): StreamId | undefined {
  if (arg.length > LONGEST_ID) return undefined;
  const text = upToZero(arg);
  const dash = text.indexOf('-');
  const ms = parseUint64(dash < 0 ? text : text.slice(0, dash));
  const seq = dash < 0 ? missingSeq : parseUint64(text.slice(dash + 1));
  return ms === undefined || seq === undefined ? undefined : new StreamId(ms, seq);
}

export function idArgument(arg: Bytes, missingSeq?: Uint64): StreamId {
  const id = parseId(arg, missingSeq);
  if (!id) throw INVALID_ID;
  return id;
}

/** Also `-` and `+`, for the lowest and highest ids. */
export function boundArgument(arg: Bytes, missingSeq?: Uint64): StreamId {
  return arg === '-' ? StreamId.ZERO : arg === '+' ? StreamId.MAX : idArgument(arg, missingSeq);
}

/** The first id in a range. A `(` leaves the given one out. */
export function startArgument(arg: Bytes): StreamId {
  const id = arg.startsWith('(') ? idArgument(arg.slice(1)).next() : boundArgument(arg);
  if (!id) throw INVALID_START;
  return id;
}

export function endArgument(arg: Bytes): StreamId {
  const id = arg.startsWith('(')
    ? idArgument(arg.slice(1), UINT64_MAX).previous()
    : boundArgument(arg, UINT64_MAX);
  if (!id) throw INVALID_END;
  return id;
}
