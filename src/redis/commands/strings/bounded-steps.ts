import type { Bytes } from '../../../sim/bytes.ts';
import { type BinaryFloat, X87_LONG_DOUBLE } from '../../protocol/binary-float.ts';
import {
  addLongDoubles,
  exactSum,
  formatAsCounter,
  isLess,
  negated,
  parseLongDouble,
} from '../../protocol/long-doubles.ts';
import { addInt64, INT64_MAX, INT64_MIN, type Int64, toInt64 } from '../../protocol/numbers.ts';
import { ReplyError } from '../../protocol/reply.ts';
import { bytesOf } from '../../store/mutable-string.ts';
import { int64Argument } from '../arguments.ts';
import { NOT_A_FLOAT } from '../errors.ts';
import type { StringEntry } from './access.ts';
import { integerIn } from './counters.ts';

// The arithmetic of INCREX, in integers and in floats.

export interface Terms {
  increment: Bytes;
  lowest: Bytes | undefined;
  highest: Bytes | undefined;
  /** Whether a step that would pass a bound stops at it. Otherwise it is refused. */
  saturates: boolean;
}

export interface Outcome<T> {
  readonly value: T;
  readonly applied: T;
  readonly isRefused: boolean;
}

/** Terms that have been checked, and wait for the value to start from. */
export type Step<T> = (entry: StringEntry | undefined) => Outcome<T>;

const CROSSED_BOUNDS = new ReplyError("ERR LBOUND can't be greater than UBOUND");
const TOO_FAR = new ReplyError('ERR applied increment would overflow');
const TOO_FAR_FOR_FLOAT = new ReplyError('ERR applied increment would be Infinity');
const INFINITE_INCREMENT = new ReplyError('ERR BYFLOAT increment cannot be Infinity');
const INFINITE_VALUE = new ReplyError('ERR value cannot be Infinity');

function integerTerm(text: Bytes, name: string): Int64 {
  return int64Argument(text, `${name} is not an integer or out of range`);
}

/** Throws unless the text can be an increment. */
export function checkIncrement(text: Bytes, isFloat: boolean): void {
  if (!isFloat) integerTerm(text, 'Increment');
  else if (exactSum('0', text) === undefined && isInfinite(floatTerm(text, 'Increment')))
    throw INFINITE_INCREMENT;
}

export function integerStep(terms: Terms): Step<Int64> {
  const increment = integerTerm(terms.increment, 'Increment');
  const lowest = terms.lowest === undefined ? INT64_MIN : integerTerm(terms.lowest, 'LBOUND');
  const highest = terms.highest === undefined ? INT64_MAX : integerTerm(terms.highest, 'UBOUND');
  if (lowest > highest) throw CROSSED_BOUNDS;
  return (entry) => {
    const current = integerIn(entry);
    const sum = addInt64(current, increment) ?? Number(increment) * Infinity;
    if (sum >= lowest && sum <= highest) return { value: sum, applied: increment, isRefused: false };
    if (!terms.saturates) return { value: current, applied: 0, isRefused: true };
    const value = sum < lowest ? lowest : highest;
    const applied = toInt64(BigInt(value) - BigInt(current));
    if (applied === undefined) throw TOO_FAR;
    return { value, applied, isRefused: false };
  };
}

const { bits, overflowExponent } = X87_LONG_DOUBLE;
const LARGEST: BinaryFloat = { mantissa: 2n ** BigInt(bits) - 1n, exponent: overflowExponent - bits };
/** It stands for infinity, as it is beyond every value. */
const BEYOND: BinaryFloat = { mantissa: 1n, exponent: overflowExponent + 1 };

function isInfinite({ exponent }: BinaryFloat): boolean {
  return exponent === BEYOND.exponent;
}

function floatTerm(text: Bytes, name?: string): BinaryFloat {
  const value = parseLongDouble(text);
  if (!value) throw name ? new ReplyError(`ERR ${name} is not a valid float`) : NOT_A_FLOAT;
  return value !== 'infinite' ? value : text.startsWith('-') ? negated(BEYOND) : BEYOND;
}

function exactFloatStep(terms: Terms): Step<Bytes> {
  const increment = floatTerm(terms.increment, 'Increment');
  const lowest = terms.lowest === undefined ? negated(LARGEST) : floatTerm(terms.lowest, 'LBOUND');
  const highest = terms.highest === undefined ? LARGEST : floatTerm(terms.highest, 'UBOUND');
  if (isLess(highest, lowest)) throw CROSSED_BOUNDS;
  return (entry) => {
    const current = floatTerm(entry ? bytesOf(entry.value) : '0');
    if (isInfinite(current)) throw INFINITE_VALUE;
    const sum = addLongDoubles(current, increment) ?? (increment.mantissa < 0n ? negated(BEYOND) : BEYOND);
    const value = isLess(sum, lowest) ? lowest : isLess(highest, sum) ? highest : sum;
    if (value !== sum && !terms.saturates)
      return { value: formatAsCounter(current), applied: '0', isRefused: true };
    const applied = addLongDoubles(value, negated(current));
    if (!applied) throw TOO_FAR_FOR_FLOAT;
    return { value: formatAsCounter(value), applied: formatAsCounter(applied), isRefused: false };
  };
}

/** Everyday numbers that stay well inside their bounds need no 80-bit arithmetic. */
export function floatStep(terms: Terms): Step<Bytes> {
  const applied = exactSum('0', terms.increment);
  const lowest = terms.lowest === undefined ? -Infinity : Number(exactSum('0', terms.lowest));
  const highest = terms.highest === undefined ? Infinity : Number(exactSum('0', terms.highest));
  if (applied === undefined || !(lowest < highest)) return exactFloatStep(terms);
  return (entry) => {
    const value = exactSum(entry ? bytesOf(entry.value) : '0', terms.increment);
    const isInside = value !== undefined && Number(value) > lowest && Number(value) < highest;
    return isInside ? { value, applied, isRefused: false } : exactFloatStep(terms)(entry);
  };
}
