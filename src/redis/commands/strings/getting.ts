import type { Bytes } from '../../../sim/bytes.ts';
import type { Reply } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { Cost } from '../../server/cost.ts';
import { bytesOf, type StringValue } from '../../store/mutable-string.ts';
import type { CommandSpec } from '../command.ts';
import { key, keyRange } from '../key-specs.ts';
import { expireAt, persist, TIME_SYNTAX } from '../keys/deadlines.ts';
import { asString, readString } from './access.ts';
import { deadlineIn, type Grammar, readOptions } from './set-options.ts';

export const GETEX_GRAMMAR: Grammar = { words: ['PERSIST'] };

function getAndExpire(client: Client, args: Bytes[]): Reply {
  const options = readOptions(args, 2, GETEX_GRAMMAR);
  const entry = asString(client.db.read(args[1]));
  if (!entry) return null;
  const atMs = deadlineIn(client, options, args[0]);
  const bytes = bytesOf(entry.value);
  if (atMs !== undefined && expireAt(client, entry, atMs))
    client.replicateAs(['PEXPIREAT', entry.key, String(atMs)]);
  if (options.expiry === 'PERSIST' && persist(client, entry)) client.replicateAs(['PERSIST', entry.key]);
  return bytes;
}

function getAndDelete(client: Client, args: Bytes[]): Reply {
  const entry = asString(client.db.read(args[1]));
  if (!entry) return null;
  // Read first, so that a string too long to read is not lost.
  const bytes = bytesOf(entry.value);
  client.db.delete(entry);
  client.replicateAs(['DEL', entry.key]);
  return bytes;
}

function getMany(client: Client, args: Bytes[]): Reply {
  client.work((args.length - 2) * Cost.lookup);
  return args.slice(1).map((name) => {
    const entry = client.db.read(name);
    return entry?.type === 'string' ? bytesOf(entry.value as StringValue) : null;
  });
}

export const gettingCommands: CommandSpec[] = [
  {
    name: 'get',
    arity: 2,
    flags: 'readonly fast',
    keys: [key(1, 'RO access')],
    syntax: 'key',
    summary: 'Reads a string.',
    run: ({ db }, args) => readString(db, args[1]),
  },
  {
    name: 'getex',
    arity: -2,
    flags: 'write fast',
    keys: [key(1, 'RW access update')],
    syntax: `key [${TIME_SYNTAX} | PERSIST]`,
    summary: 'Reads a string and changes when it expires.',
    run: getAndExpire,
  },
  {
    name: 'getdel',
    arity: 2,
    flags: 'write fast',
    keys: [key(1, 'RW access delete')],
    syntax: 'key',
    summary: 'Reads a string and removes its key.',
    run: getAndDelete,
  },
  {
    name: 'mget',
    arity: -2,
    flags: 'readonly fast',
    keys: [keyRange(1, -1, 'RO access')],
    tips: 'request_policy:multi_shard',
    syntax: 'key [key ...]',
    summary: 'Reads several strings in one step.',
    run: getMany,
  },
  {
    name: 'strlen',
    arity: 2,
    flags: 'readonly fast',
    keys: [key(1, 'RO')],
    syntax: 'key',
    summary: 'Counts the bytes of a string.',
    run: ({ db }, args) => asString(db.read(args[1]))?.value.length ?? 0,
  },
];
