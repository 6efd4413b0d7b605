import type { Bytes } from '../../sim/bytes.ts';
import { exactSum, parseLongDouble, sumOfLongDoubles } from '../protocol/long-doubles.ts';
import { addInt64, type Int64 } from '../protocol/numbers.ts';
import { ReplyError } from '../protocol/reply.ts';
import { NOT_A_FLOAT } from './errors.ts';

const OVERFLOW = new ReplyError('ERR increment or decrement would overflow');
const NOT_FINITE = new ReplyError('ERR increment would produce NaN or Infinity');

export function incremented(current: Int64, increment: Int64): Int64 {
  const sum = addInt64(current, increment);
  if (sum === undefined) throw OVERFLOW;
  return sum;
}

export function incrementedByFloat(
  current: Bytes,
  increment: Bytes,
  ifCurrentIsInvalid = NOT_A_FLOAT,
): Bytes {
  const exact = exactSum(current, increment);
  if (exact !== undefined) return exact;
  const a = parseLongDouble(current);
  const b = parseLongDouble(increment);
  if (!a || !b) throw a ? NOT_A_FLOAT : ifCurrentIsInvalid;
  const sum = sumOfLongDoubles(a, b);
  if (sum === undefined) throw NOT_FINITE;
  return sum;
}
