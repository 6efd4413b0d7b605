import type { Bytes } from '../../sim/bytes.ts';
import { describeClient } from '../admin/client-description.ts';
import { rangedArgument } from '../commands/arguments.ts';
import type { Action, CommandSpec } from '../commands/command.ts';
import { encodeCommand } from '../protocol/encode.ts';
import { OK, type Reply, ReplyError, Status } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import { Failover, failover } from './master/failover.ts';
import { Replicas } from './master/replicas.ts';
import { psync, replconf, sync } from './master/sync-commands.ts';
import { wait, waitaof } from './master/waits.ts';
import { Replication } from './replication.ts';
import { History } from './stream/history.ts';
import { Stream } from './stream/stream.ts';

function replicaof(client: Client, [, host, portText]: Bytes[]): Reply {
  const { server } = client;
  const replication = server.part(Replication);
  const { master } = replication;
  if (server.mode === 'cluster') throw new ReplyError('ERR REPLICAOF not allowed in cluster mode.');
  if (server.existingPart(Failover)?.isRunning)
    throw new ReplyError('ERR REPLICAOF not allowed while failing over.');
  if (host.toLowerCase() === 'no' && portText.toLowerCase() === 'one') {
    replication.promote();
    if (master) server.report({ type: 'masterModeEnabled', request: 'user', client: describeClient(client) });
    return OK;
  }
  if (client.kind === 'replica') throw new ReplyError('ERR Command is not valid when client is a replica.');
  const port = rangedArgument(portText, 0, 65535, 'Invalid master port');
  if (master?.host.toLowerCase() === host.toLowerCase() && master.port === port) {
    server.log(
      'REPLICAOF would result into synchronization with the master we are already connected with. ' +
        'No operation performed.',
    );
    return new Status('OK Already connected to specified master');
  }
  replication.follow({ host, port });
  server.log(`REPLICAOF ${host}:${port} enabled (user request from '${describeClient(client)}')`);
  return OK;
}

function role({ server }: Client): Reply {
  const { master, offset, linkState } = server.part(Replication);
  if (master) return ['slave', master.host, master.port, linkState, linkState === 'connected' ? offset : -1];
  const online = server.part(Replicas).inState('online');
  return [
    'master',
    offset,
    online.map(({ ip, port, acknowledgedOffset }) => [ip, `${port}`, `${acknowledgedOffset}`]),
  ];
}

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
