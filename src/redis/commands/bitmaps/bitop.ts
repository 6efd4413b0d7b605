import type { Bytes } from '../../../sim/bytes.ts';
import { type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { MutableString, type StringValue } from '../../store/mutable-string.ts';
import type { CommandSpec } from '../command.ts';
import { storeResult } from '../destination.ts';
import { SYNTAX_ERROR } from '../errors.ts';
import { key, keyRange } from '../key-specs.ts';
import { arrayOf, BITMAP_BYTE_NS, readBitmap, wordsOf } from './bits.ts';

const OPERATIONS = ['AND', 'OR', 'XOR', 'NOT'];

function mergeWords(operation: string, result: Int32Array, operand: Int32Array): void {
  const { length } = operand;
  if (operation === 'AND') for (let at = 0; at < length; at++) result[at] &= operand[at];
  else if (operation === 'OR') for (let at = 0; at < length; at++) result[at] |= operand[at];
  else for (let at = 0; at < length; at++) result[at] ^= operand[at];
}

/** A shorter operand counts as padded with zeros. */
function merge(operation: string, result: Uint8Array, operand: Uint8Array): void {
  mergeWords(operation, wordsOf(result), wordsOf(operand));
  for (let at = operand.length & ~3; at < operand.length; at++) {
    const [a, b] = [result[at], operand[at]];
    result[at] = operation === 'AND' ? a & b : operation === 'OR' ? a | b : a ^ b;
  }
  if (operation === 'AND') result.fill(0, operand.length);
}

function combine(operation: string, values: StringValue[], length: number): Uint8Array {
  const result = new Uint8Array(length);
  const operands = values.map(arrayOf);
  // NOT is XOR with ones.
  if (operation === 'NOT') result.fill(0xff);
  else result.set(operands.pop() as Uint8Array);
  for (const operand of operands) merge(operation, result, operand);
  return result;
}

function bitop(client: Client, args: Bytes[]): Reply {
  const { db } = client;
  const operation = args[1].toUpperCase();
  if (!OPERATIONS.includes(operation)) throw SYNTAX_ERROR;
  if (operation === 'NOT' && args.length > 4)
    throw new ReplyError('ERR BITOP NOT must be called with a single source key.');
  const values = args.slice(3).map((name) => readBitmap(db, name) ?? '');
  const length = values.reduce((longest, value) => Math.max(longest, value.length), 0);
  client.server.capacity.require(client, length);
  client.work(length * values.length * BITMAP_BYTE_NS);
  return storeResult(db, args[2], new MutableString(combine(operation, values, length)), 'set');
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
