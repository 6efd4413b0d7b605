import type { Bytes } from '../../../sim/bytes.ts';
import { INT32_MAX } from '../../protocol/numbers.ts';
import { OK, type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import type { Database } from '../../store/database.ts';
import { emptyDatabases } from '../../store/flush.ts';
import { rangedArgument } from '../arguments.ts';
import type { CommandSpec } from '../command.ts';
import { SYNTAX_ERROR } from '../errors.ts';

const EVERYWHERE = 'request_policy:all_shards response_policy:all_succeeded';

export function indexArgument(arg: Bytes, problem?: string): number {
  return rangedArgument(arg, -INT32_MAX - 1, INT32_MAX, problem);
}

export function databaseAt({ server }: Client, index: number): Database {
  if (index < 0 || index >= server.databases.length) throw new ReplyError('ERR DB index is out of range');
  return server.databases[index];
}

function flush(client: Client, args: Bytes[], only: Database | undefined): Reply {
  const { server } = client;
  const mode =
    args[1]?.toUpperCase() ?? (server.config.values['lazyfree-lazy-user-flush'] ? 'ASYNC' : 'SYNC');
  if (args.length > 2 || (mode !== 'ASYNC' && mode !== 'SYNC')) throw SYNTAX_ERROR;
  server.changeCount += emptyDatabases(server, only, mode === 'ASYNC');
  if (mode === 'SYNC') server.memory.resident.purge();
  if (!only) server.hooks.wiped.emit();
  // Even with nothing to remove here, a writable replica may have keys of its own.
  client.replicateAs(args);
  return OK;
}

function swap(client: Client, args: Bytes[]): Reply {
  if (client.server.mode === 'cluster') throw new ReplyError('ERR SWAPDB is not allowed in cluster mode');
  const indexes = [
    indexArgument(args[1], 'invalid first DB index'),
    indexArgument(args[2], 'invalid second DB index'),
  ];
  const [first, second] = indexes.map((index) => databaseAt(client, index));
  if (first !== second) second.exchange(first.exchange(second.keyspace));
  client.server.changeCount++;
  return OK;
}

export const databaseCommands: CommandSpec[] = [
  {
    name: 'dbsize',
    arity: 1,
    flags: 'readonly fast',
    categories: 'keyspace',
    tips: 'request_policy:all_shards response_policy:agg_sum',
    syntax: '',
    summary: 'Counts the keys of this database.',
    run: ({ db }) => db.visibleSize,
  },
  {
    name: 'flushdb',
    arity: -1,
    flags: 'write',
    tips: EVERYWHERE,
    syntax: '[ASYNC | SYNC]',
    summary: 'Empties this database.',
    run: (client, args) => flush(client, args, client.db),
  },
  {
    name: 'flushall',
    arity: -1,
    flags: 'write',
    tips: EVERYWHERE,
    syntax: '[ASYNC | SYNC]',
    summary: 'Empties every database.',
    run: (client, args) => flush(client, args, undefined),
  },
  {
    name: 'swapdb',
    arity: 3,
    flags: 'write fast',
    syntax: 'index1 index2',
    summary: "Gives two databases each other's keys.",
    run: swap,
  },
];
