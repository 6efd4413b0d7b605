import type { Bytes } from '../../../sim/bytes.ts';
import { type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { OBJECT_BYTES, stringBytes } from '../../store/allocation.ts';
import type { Database } from '../../store/database.ts';
import { MutableString, type StringValue } from '../../store/mutable-string.ts';
import type { CommandSpec } from '../command.ts';
import { storeResult } from '../destination.ts';
import { SYNTAX_ERROR } from '../errors.ts';
import { key, keyRange } from '../key-specs.ts';
import { BITMAP_BYTE_NS, byteAt, readBitmap } from './bits.ts';

/** What BITOP can do, and with how many source keys. */
export interface Operator {
  readonly sources?: 'a single source key' | 'at least two source keys';
  fill(result: Uint8Array, values: StringValue[]): void;
}

export interface Operation {
  onBytes(a: number, b: number): number;
  onBlocks(result: BigInt64Array, operand: BigInt64Array): void;
}

export const AND: Operation = { onBytes: (a, b) => a & b, onBlocks: andBlocks };
export const OR: Operation = { onBytes: (a, b) => a | b, onBlocks: orBlocks };
export const XOR: Operation = { onBytes: (a, b) => a ^ b, onBlocks: xorBlocks };
const BLOCK_BYTES = 32;
const SHORTEST_IN_BLOCKS = 4 * BLOCK_BYTES;

// A block is four 64-bit words. V8 keeps such bigints in registers, and a loop that spells out all four words
// takes a third less time than one that goes word by word.

function andBlocks(result: BigInt64Array, operand: BigInt64Array): void {
  for (let at = 0, { length } = operand; at < length; at += 4) {
    result[at] &= operand[at];
    result[at + 1] &= operand[at + 1];
    result[at + 2] &= operand[at + 2];
    result[at + 3] &= operand[at + 3];
  }
}

function orBlocks(result: BigInt64Array, operand: BigInt64Array): void {
  for (let at = 0, { length } = operand; at < length; at += 4) {
    result[at] |= operand[at];
    result[at + 1] |= operand[at + 1];
    result[at + 2] |= operand[at + 2];
    result[at + 3] |= operand[at + 3];
  }
}

function xorBlocks(result: BigInt64Array, operand: BigInt64Array): void {
  for (let at = 0, { length } = operand; at < length; at += 4) {
    result[at] ^= operand[at];
    result[at + 1] ^= operand[at + 1];
    result[at + 2] ^= operand[at + 2];
    result[at + 3] ^= operand[at + 3];
  }
}

/** How many of an operand's first bytes are worth taking in blocks. The rest are taken one by one. */
export function bytesInBlocks(operand: StringValue | Uint8Array): number {
  const { length } = operand;
  return typeof operand === 'string' || length < SHORTEST_IN_BLOCKS ? 0 : length - (length % BLOCK_BYTES);
}

export function blocksOf({ buffer }: Uint8Array, byteCount: number): BigInt64Array {
  return new BigInt64Array(buffer, 0, byteCount / 8);
}

/** A shorter operand counts as padded with zeros. */
export function merge(operation: Operation, result: Uint8Array, operand: StringValue): void {
  const { length } = operand;
  let at = bytesInBlocks(operand);
  if (at > 0) operation.onBlocks(blocksOf(result, at), blocksOf((operand as MutableString).array, at));
  for (; at < length; at++) result[at] = operation.onBytes(result[at], byteAt(operand, at));
  if (operation === AND) result.fill(0, length);
}

export function combine(operation: Operation, result: Uint8Array, [first, ...others]: StringValue[]): void {
  if (typeof first === 'string') merge(OR, result.fill(0), first);
  else result.fill(0, first.length).set(first.array.subarray(0, first.length));
  for (const operand of others) merge(operation, result, operand);
}

/** A new array costs more than the operation, so the result takes over that of the value that it replaces. */
function arrayFor({ keyspace }: Database, name: Bytes, length: number, values: StringValue[]): Uint8Array {
  const old = keyspace.entries.get(name)?.value;
  const isSpare = old instanceof MutableString && old.length === length && !values.includes(old);
  return isSpare ? old.edit().subarray(0, length) : new Uint8Array(length);
}

export const OPERATORS = new Map<string, Operator>([
  ['AND', { fill: (result, values) => combine(AND, result, values) }],
  ['OR', { fill: (result, values) => combine(OR, result, values) }],
  ['XOR', { fill: (result, values) => combine(XOR, result, values) }],
  [
    'NOT',
    { fill: (result, [value]) => merge(XOR, result.fill(0xff), value), sources: 'a single source key' },
  ],
]);

export function bitop(client: Client, args: Bytes[], operators = OPERATORS): Reply {
  const { db } = client;
  const word = args[1].toUpperCase();
  const operator = operators.get(word);
  if (!operator) throw SYNTAX_ERROR;
  const { sources } = operator;
  if (sources && (sources === 'a single source key') !== (args.length === 4))
    throw new ReplyError(`ERR BITOP ${word} must be called with ${sources}.`);
  const values = args.slice(3).map((name) => readBitmap(client, name) ?? '');
  const length = values.reduce((longest, value) => Math.max(longest, value.length), 0);
  // Before the array is made or taken over, and for as much as `storeResult` will ask.
  client.server.capacity.require(client, OBJECT_BYTES + stringBytes(length));
  client.work(length * values.length * BITMAP_BYTE_NS);
  const result = arrayFor(db, args[2], length, values);
  operator.fill(result, values);
  return storeResult(client, args[2], new MutableString(result), 'set');
}

export const bitopCommand: CommandSpec = {
  name: 'bitop',
  arity: -4,
  flags: 'write denyoom',
  keys: [key(2, 'OW update'), keyRange(3, -1, 'RO access')],
  syntax: '<AND | OR | XOR | NOT> destkey key [key ...]',
  summary: 'Combines strings bit by bit into another.',
  run: bitop,
};
