import type { Bytes } from '../../../sim/bytes.ts';
import { type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { MutableString, type StringValue } from '../../store/mutable-string.ts';
import type { CommandSpec } from '../command.ts';
import { storeResult } from '../destination.ts';
import { SYNTAX_ERROR } from '../errors.ts';
import { key, keyRange } from '../key-specs.ts';
import { asString } from '../strings/access.ts';
import { BITMAP_BYTE_NS, bytesBetween } from './bits.ts';

const OPERATIONS = ['AND', 'OR', 'XOR', 'NOT'];

/** Fills the words with the string, and zeros after it. */
function load(words: Int32Array, value: StringValue): void {
  const bytes = new Uint8Array(words.buffer);
  bytes.set(bytesBetween(value, 0, value.length));
  bytes.fill(0, value.length);
}

function combine(operation: string, [first, ...rest]: StringValue[], length: number): Uint8Array {
  const result = new Int32Array(Math.ceil(length / 4));
  const operand = new Int32Array(result.length);
  load(result, first);
  if (operation === 'NOT') for (let index = 0; index < result.length; index++) result[index] ^= -1;
  for (const value of rest) {
    load(operand, value);
    if (operation === 'AND')
      for (let index = 0; index < result.length; index++) result[index] &= operand[index];
    if (operation === 'OR')
      for (let index = 0; index < result.length; index++) result[index] |= operand[index];
    if (operation === 'XOR')
      for (let index = 0; index < result.length; index++) result[index] ^= operand[index];
  }
  return new Uint8Array(result.buffer, 0, length);
}

function bitop(client: Client, args: Bytes[]): Reply {
  const { db } = client;
  const operation = args[1].toUpperCase();
  if (!OPERATIONS.includes(operation)) throw SYNTAX_ERROR;
  if (operation === 'NOT' && args.length > 4)
    throw new ReplyError('ERR BITOP NOT must be called with a single source key.');
  const values = args.slice(3).map((name) => asString(db.read(name))?.value ?? '');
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
