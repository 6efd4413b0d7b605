import type { Bytes } from '../../../sim/bytes.ts';
import { INT64_MAX, parseUint64 } from '../../protocol/numbers.ts';
import { BigNumber, type Reply, ReplyError } from '../../protocol/reply.ts';
import { type ArrayIndex, LAST_INDEX } from '../../store/array-index.ts';
import type { SparseArray } from '../../store/sparse-array.ts';
import { integerArgument } from '../arguments.ts';
import { typeCheck } from '../typed-keys.ts';

const INVALID_INDEX = new ReplyError('ERR invalid array index');
const LIMIT_NOT_POSITIVE = new ReplyError('ERR LIMIT must be positive');

export const asArray = typeCheck<SparseArray>('array');

export function indexArgument(arg: Bytes, last = LAST_INDEX): ArrayIndex {
  const index = parseUint64(arg);
  if (index === undefined || (typeof index === 'bigint' && index > last)) throw INVALID_INDEX;
  return index;
}

export function limitArgument(arg: Bytes): number {
  const limit = integerArgument(arg);
  if (limit <= 0) throw LIMIT_NOT_POSITIVE;
  return limit;
}

/** An integer reply is signed, so the upper half of the indexes needs another type. */
export function indexReply(index: ArrayIndex): Reply {
  return typeof index === 'bigint' && index > INT64_MAX ? new BigNumber(String(index)) : index;
}
