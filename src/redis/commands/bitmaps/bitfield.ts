import type { Bytes } from '../../../sim/bytes.ts';
import { parseInt64 } from '../../protocol/numbers.ts';
import { type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { int64Argument } from '../arguments.ts';
import type { CommandSpec } from '../command.ts';
import { SYNTAX_ERROR } from '../errors.ts';
import { key, type KeyReference } from '../key-specs.ts';
import { asString, mutableIn, orZeros } from '../strings/access.ts';
import { offsetArgument } from './bits.ts';
import { changeField, type Field, fitted, lastByteOf, type Overflow, readField } from './fields.ts';

const BAD_TYPE = new ReplyError(
  'ERR Invalid bitfield type. Use something like i16 u8. Note that u64 is not supported but i64 is.',
);
const WORD_COUNTS = new Map([
  ['GET', 3],
  ['SET', 4],
  ['INCRBY', 4],
  ['OVERFLOW', 2],
]);

interface Operation {
  verb: string;
  field: Field;
  operand: bigint;
  overflow: Overflow;
}

/** How many arguments the clause at `index` has, or 0 if it is unknown or cut short. */
function clauseLength(args: readonly Bytes[], index: number): number {
  const count = WORD_COUNTS.get(args[index].toUpperCase()) ?? 0;
  return index + count <= args.length ? count : 0;
}

function fieldArguments(client: Client, type: Bytes, place: Bytes): Field {
  const isSigned = type[0] === 'i';
  const width = Number(parseInt64(type.slice(1)));
  if ((!isSigned && type[0] !== 'u') || !(width >= 1 && width <= (isSigned ? 64 : 63))) throw BAD_TYPE;
  const offset =
    place[0] === '#' ? offsetArgument(client, place.slice(1), width) : offsetArgument(client, place);
  return { isSigned, width, offset };
}

function overflowArgument(arg: Bytes): Overflow {
  const overflow = arg.toUpperCase();
  if (overflow === 'WRAP' || overflow === 'SAT' || overflow === 'FAIL') return overflow;
  throw new ReplyError('ERR Invalid OVERFLOW type specified');
}

function readOperations(client: Client, args: readonly Bytes[]): Operation[] {
  const operations: Operation[] = [];
  let overflow: Overflow = 'WRAP';
  for (let index = 2, length; index < args.length; index += length) {
    length = clauseLength(args, index);
    if (length === 0) throw SYNTAX_ERROR;
    const verb = args[index].toUpperCase();
    if (verb === 'OVERFLOW') {
      overflow = overflowArgument(args[index + 1]);
    } else {
      const field = fieldArguments(client, args[index + 1], args[index + 2]);
      operations.push({
        verb,
        field,
        operand: verb === 'GET' ? 0n : BigInt(int64Argument(args[index + 3])),
        overflow,
      });
    }
  }
  return operations;
}

function bitfield(client: Client, args: Bytes[], mayWrite: boolean): Reply {
  const operations = readOperations(client, args);
  let length = 0;
  for (const { verb, field } of operations)
    if (verb !== 'GET') length = Math.max(length, lastByteOf(field) + 1);
  if (length > 0 && !mayWrite) throw new ReplyError('ERR BITFIELD_RO only supports the GET subcommand');
  if (length > 0) return apply(client, args[1], operations, length);
  const value = asString(client.db.read(args[1]))?.value ?? '';
  return operations.map(({ field }) => readField(value, field));
}

function apply(client: Client, name: Bytes, operations: Operation[], length: number): Reply {
  const { db } = client;
  const found = asString(db.write(name));
  const grows = length > (found?.value.length ?? 0);
  const entry = orZeros(client, name, found, length);
  const value = mutableIn(db, entry);
  value.edit(length - 1, length);
  let changeCount = 0;
  const replies = operations.map(({ verb, field, operand, overflow }) => {
    const old = readField(value, field);
    if (verb === 'GET') return old;
    const isSet = verb === 'SET';
    const next = fitted(field, isSet ? operand : old + operand, overflow, isSet);
    if (next === undefined) return null;
    changeField(value, field, old, next);
    if (grows || next !== old) changeCount++;
    return isSet ? old : next;
  });
  if (changeCount > 0) db.changed(entry, 'string', 'setbit', changeCount);
  else db.keyspace.weigh(entry);
  return replies;
}

function findKeys(args: readonly Bytes[]): KeyReference[] {
  let index = 2;
  while (index < args.length && /^(GET|OVERFLOW)$/i.test(args[index]) && clauseLength(args, index) > 0)
    index += clauseLength(args, index);
  return [{ index: 1, flags: index < args.length ? ['RW', 'access', 'update'] : ['RO', 'access'] }];
}

export const bitfieldCommands: CommandSpec[] = [
  {
    name: 'bitfield',
    arity: -2,
    flags: 'write denyoom',
    keys: [key(1, 'RW access update variable_flags')],
    findKeys,
    syntax:
      'key [GET encoding offset | SET encoding offset value | INCRBY encoding offset increment | OVERFLOW <WRAP | SAT | FAIL> ...]',
    summary: 'Reads, writes and adds to integers of any width packed in a string.',
    run: (client, args) => bitfield(client, args, true),
  },
  {
    name: 'bitfield_ro',
    arity: -2,
    flags: 'readonly fast',
    keys: [key(1, 'RO access')],
    syntax: 'key [GET encoding offset ...]',
    summary: 'Reads integers of any width packed in a string.',
    run: (client, args) => bitfield(client, args, false),
  },
];
