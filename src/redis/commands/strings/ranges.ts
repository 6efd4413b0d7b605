import type { Bytes } from '../../../sim/bytes.ts';
import { type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { int64Argument, integerArgument } from '../arguments.ts';
import type { CommandSpec } from '../command.ts';
import { key } from '../key-specs.ts';
import { asString, checkLength, clampedRange, mutableIn, orZeros, type StringEntry } from './access.ts';

function getRange({ db }: Client, args: Bytes[]): Reply {
  const first = int64Argument(args[2]);
  const last = int64Argument(args[3]);
  const value = asString(db.read(args[1]))?.value;
  if (value === undefined || (first < 0 && first > last)) return '';
  const [start, end] = clampedRange(Number(first), Number(last), value.length);
  return start < end ? value.slice(start, end) : '';
}

function setRange(client: Client, [, name, offsetArg, bytes]: Bytes[]): Reply {
  const { db } = client;
  const offset = integerArgument(offsetArg);
  if (offset < 0) throw new ReplyError('ERR offset is out of range');
  const found = asString(db.write(name));
  if (bytes === '') return found?.value.length ?? 0;
  const entry = orZeros(client, name, found, offset + bytes.length);
  mutableIn(db, entry).write(offset, bytes);
  db.changed(entry, 'string', 'setrange');
  return entry.value.length;
}

function append(client: Client, [, name, bytes]: Bytes[]): Reply {
  const { db } = client;
  const found = asString(db.write(name));
  if (found) {
    checkLength(client, found.value.length + bytes.length);
    client.server.capacity.require(client, bytes.length);
    mutableIn(db, found).write(found.value.length, bytes);
  }
  const entry = found ?? (db.add(name, bytes) as StringEntry);
  db.changed(entry, 'string', 'append');
  return entry.value.length;
}

const GETRANGE: CommandSpec = {
  name: 'getrange',
  arity: 4,
  flags: 'readonly',
  keys: [key(1, 'RO access')],
  syntax: 'key start end',
  summary: 'Reads part of a string.',
  run: getRange,
};

export const rangeCommands: CommandSpec[] = [
  GETRANGE,
  { ...GETRANGE, name: 'substr', summary: 'The old name of GETRANGE.' },
  {
    name: 'setrange',
    arity: 4,
    flags: 'write denyoom',
    keys: [key(1, 'RW update')],
    syntax: 'key offset value',
    summary: 'Writes over part of a string, padding it with zeros if it is too short.',
    run: setRange,
  },
  {
    name: 'append',
    arity: 3,
    flags: 'write denyoom fast',
    keys: [key(1, 'RW insert')],
    syntax: 'key value',
    summary: 'Adds bytes to the end of a string.',
    run: append,
  },
];
