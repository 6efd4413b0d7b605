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

const sources = 'at least two source keys';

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

/** A new array costs more than the operation, so one of up to this size is kept for the next time. */
const MOST_SPARE_BYTES = 1024 * 1024;
let spare = new Uint8Array(0);

function spareArray(length: number): Uint8Array {
  if (length > MOST_SPARE_BYTES) return new Uint8Array(length);
  if (length > spare.length) spare = new Uint8Array(length);
  return spare.subarray(0, length);
}

function tallyBlocks(seen: BigInt64Array, repeated: BigInt64Array, operands: BigInt64Array[]): void {
  const [first, second, third] = operands;
  for (let at = 0, { length } = seen; at < length; at++) {
    const a = first[at];
    const b = second[at];
    const c = third[at];
    seen[at] = a | b | c;
    repeated[at] = (a & b) | (c & (a | b));
  }
}

/** Of three operands, the bits that any has and those that more than one has. Either may overwrite an operand. */
function tally(seen: MutableString, repeated: MutableString, operands: StringValue[]): void {
  const { length } = seen;
  const [anyBits, repeatedBits] = [seen.array, repeated.array];
  let at = bytesInBlocks(seen);
  if (at > 0) {
    const blocks = operands.map((operand) => blocksOf(paddedArray(operand, length), at));
    tallyBlocks(blocksOf(anyBits, at), blocksOf(repeatedBits, at), blocks);
  }
  for (const [first, second, third] = operands; at < length; at++) {
    const a = byteAt(first, at);
    const b = byteAt(second, at);
    const c = byteAt(third, at);
    anyBits[at] = a | b | c;
    repeatedBits[at] = (a & b) | (c & (a | b));
  }
}

function paddedArray(value: StringValue, length: number): Uint8Array {
  if (typeof value !== 'string' && value.length === length) return value.array;
  const array = new Uint8Array(length);
  combine(OR, array, [value]);
  return array;
}

/** The bits that any has, less those that more than one has. */
function justOnce(result: Uint8Array, values: StringValue[]): void {
  // Of two, no bit can be had three times.
  if (values.length <= 2) return combine(XOR, result, values);
  const [seen, repeated] = [new MutableString(result), new MutableString(spareArray(result.length))];
  tally(seen, repeated, values.slice(0, 3));
  // A bit that two have counts twice in these two, so they can stand for all the operands so far.
  for (const operand of values.slice(3)) tally(seen, repeated, [seen, repeated, operand]);
  merge(XOR, result, repeated);
}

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
