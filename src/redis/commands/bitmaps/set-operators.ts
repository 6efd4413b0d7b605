import { MutableString, type StringValue } from '../../store/mutable-string.ts';
import type { Amendment } from '../command.ts';
import {
  AND,
  bitop,
  blocksOf,
  bytesInBlocks,
  combine,
  merge,
  type Operation,
  type Operator,
  OPERATORS,
  OR,
  XOR,
} from './bitop.ts';
import { byteAt } from './bits.ts';

const WITHOUT: Operation = {
  onBytes: (a, b) => a & ~b,
  onBlocks(result, operand) {
    for (let at = 0, { length } = operand; at < length; at += 2) {
      result[at] ^= result[at] & operand[at];
      result[at + 1] ^= result[at + 1] & operand[at + 1];
    }
  },
};

/** The bits that any but the first has, then merged with the first. */
function othersThenFirst(operation: Operation): Operator['fill'] {
  return (result, [first, ...others]) => {
    combine(OR, result, others);
    merge(operation, result, first);
  };
}

// ONE keeps the bits that exactly one key has. Three values need only one pass that stores just the result, and
// a loop for any number of them takes nearly twice as long. So more than three are first reduced to three.

/** A new array costs more than the operation, so one of up to this size is kept for the next time. */
const MOST_SPARE_BYTES = 1024 * 1024;
let spare = new Uint8Array(0);

function zeros(length: number): Uint8Array {
  if (length > MOST_SPARE_BYTES) return new Uint8Array(length);
  if (length > spare.length) spare = new Uint8Array(length);
  return spare.subarray(0, length).fill(0);
}

/** XOR keeps a bit that one or all three of them have, so those that all three have are taken out again. */
function oneOf(a: bigint, b: bigint, c: bigint): bigint {
  return a ^ b ^ c ^ (a & b & c);
}

function oneOfThreeBlocks(result: BigInt64Array, a: BigInt64Array, b: BigInt64Array, c: BigInt64Array): void {
  for (let at = 0, { length } = result; at < length; at += 4) {
    result[at] = oneOf(a[at], b[at], c[at]);
    result[at + 1] = oneOf(a[at + 1], b[at + 1], c[at + 1]);
    result[at + 2] = oneOf(a[at + 2], b[at + 2], c[at + 2]);
    result[at + 3] = oneOf(a[at + 3], b[at + 3], c[at + 3]);
  }
}

function oneOfThree(result: Uint8Array, first: StringValue, second: StringValue, third: StringValue): void {
  const { length } = result;
  let at = bytesInBlocks(result);
  const blocks = (operand: StringValue): BigInt64Array => blocksOf(paddedArray(operand, length), at);
  if (at > 0) oneOfThreeBlocks(blocksOf(result, at), blocks(first), blocks(second), blocks(third));
  for (; at < length; at++) {
    const a = byteAt(first, at);
    const b = byteAt(second, at);
    const c = byteAt(third, at);
    result[at] = a ^ b ^ c ^ (a & b & c);
  }
}

function paddedArray(value: StringValue, length: number): Uint8Array {
  if (typeof value !== 'string' && value.length === length) return value.array;
  const array = new Uint8Array(length);
  combine(OR, array, [value]);
  return array;
}

function tallyBlocks(seen: BigInt64Array, repeated: BigInt64Array, operand: BigInt64Array): void {
  for (let at = 0, { length } = operand; at < length; at += 2) {
    const first = operand[at];
    const second = operand[at + 1];
    repeated[at] |= seen[at] & first;
    seen[at] |= first;
    repeated[at + 1] |= seen[at + 1] & second;
    seen[at + 1] |= second;
  }
}

/**
 * Reduces the values to two: the bits that any of them has, and the bits that several have. A bit that one of the
 * values has is then in one of the two, and a bit that several have is in both, which is all that ONE needs to know.
 */
function reducedToTwo(seen: Uint8Array, [first, ...others]: StringValue[]): StringValue[] {
  combine(OR, seen, [first]);
  const repeated = zeros(seen.length);
  for (const operand of others) {
    let at = bytesInBlocks(operand);
    if (at > 0)
      tallyBlocks(blocksOf(seen, at), blocksOf(repeated, at), blocksOf((operand as MutableString).array, at));
    for (; at < operand.length; at++) {
      const byte = byteAt(operand, at);
      repeated[at] |= seen[at] & byte;
      seen[at] |= byte;
    }
  }
  return [new MutableString(seen), new MutableString(repeated)];
}

function justOnce(result: Uint8Array, values: StringValue[]): void {
  if (values.length <= 2) return combine(XOR, result, values);
  const [first, ...others] = values;
  const [second, third] = others.length === 2 ? others : reducedToTwo(result, others);
  oneOfThree(result, first, second, third);
}

const sources = 'at least two source keys';

const WITH_SET_OPERATORS = new Map<string, Operator>([
  ...OPERATORS,
  ['DIFF', { fill: (result, values) => combine(WITHOUT, result, values), sources }],
  ['DIFF1', { fill: othersThenFirst(WITHOUT), sources }],
  ['ANDOR', { fill: othersThenFirst(AND), sources }],
  ['ONE', { fill: justOnce }],
]);

export const bitopWithSetOperators: Amendment = ({ syntax }) => ({
  syntax: syntax.replace('NOT', 'NOT | DIFF | DIFF1 | ANDOR | ONE'),
  run: (client, args) => bitop(client, args, WITH_SET_OPERATORS),
});
