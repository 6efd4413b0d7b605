import type { Action, CommandSpec } from '../commands/command.ts';
import { encodeCommand } from '../protocol/encode.ts';
import { OK } from '../protocol/reply.ts';
import { failover } from './failover.ts';
import { History } from './history.ts';
import { replconf } from './replconf.ts';
import { replicaof, role } from './role-commands.ts';
import { Stream } from './stream.ts';
import { psync, sync } from './sync-commands.ts';
import { wait, waitaof } from './waits.ts';

const FOLLOW = {
  arity: 3,
  flags: 'admin noscript stale no_async_loading',
  syntax: '<host port | NO ONE>',
  run: replicaof,
};
const SYNC_FLAGS = 'admin noscript no_async_loading no_multi';
const WAITING = { categories: 'connection', tips: 'request_policy:all_shards response_policy:agg_min' };

export const SERVER_COMMANDS: CommandSpec[] = [
  { ...FOLLOW, name: 'replicaof', summary: 'Makes this server follow a master, or become one.' },
  { ...FOLLOW, name: 'slaveof', summary: 'The older name of REPLICAOF.' },
  {
    name: 'psync',
    arity: -3,
    flags: SYNC_FLAGS,
    syntax: 'replicationid offset',
    summary: 'How a replica asks for the stream from a given byte, or else for a snapshot.',
    run: psync,
  },
  {
    name: 'sync',
    arity: 1,
    flags: SYNC_FLAGS,
    syntax: '',
    summary: 'Asks for a snapshot and then for every write.',
    run: sync,
  },
  {
    name: 'replconf',
    arity: -1,
    flags: 'admin noscript loading stale allow_busy',
    syntax: '[option value ...]',
    summary: 'How a replica describes itself and reports its progress.',
    run: replconf,
  },
  {
    name: 'role',
    arity: 1,
    flags: 'noscript loading stale fast',
    categories: 'admin dangerous',
    syntax: '',
    summary: 'Says whether this is a master or a replica, with its offset and links.',
    run: role,
  },
  {
    name: 'failover',
    arity: -1,
    flags: 'admin noscript stale',
    syntax: '[TO host port [FORCE]] [ABORT] [TIMEOUT milliseconds]',
    summary: 'Swaps roles with a replica, pausing writes so that none is lost.',
    run: failover,
  },
];

export const GENERIC_COMMANDS: CommandSpec[] = [
  {
    ...WAITING,
    name: 'wait',
    arity: 3,
    flags: '',
    syntax: 'numreplicas timeout',
    summary: "Waits until that many replicas have this connection's writes.",
    run: wait,
  },
  {
    ...WAITING,
    name: 'waitaof',
    arity: 4,
    flags: 'noscript',
    syntax: 'numlocal numreplicas timeout',
    summary: "Waits until this connection's writes are synced to the AOF, here and on that many replicas.",
    run: waitaof,
  },
];

export const DEBUG_ACTIONS: Action[] = [
  {
    name: 'change-repl-id',
    arity: 2,
    syntax: '',
    summary: 'Starts a new history, so that the next sync of every replica is a full one.',
    run({ server }) {
      server.log('Changing replication IDs after receiving DEBUG change-repl-id');
      server.part(History).restart();
      return OK;
    },
  },
  {
    name: 'replicate',
    arity: -3,
    syntax: 'command [arg ...]',
    summary: 'Sends a command to the replicas without running it here.',
    run({ server }, args) {
      server.part(Stream).write(encodeCommand(args.slice(2)));
      return OK;
    },
  },
];
