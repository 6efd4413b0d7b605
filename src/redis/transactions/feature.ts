import type { Bytes } from '../../sim/bytes.ts';
import type { CommandSpec } from '../commands/command.ts';
import { keyRange } from '../commands/key-specs.ts';
import { OK, type Reply, ReplyError } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import type { Feature } from '../server/feature.ts';
import { exec, flagsOfExec, QueuedCommands } from './transaction.ts';
import { Watches } from './watches.ts';

function multi(client: Client): Reply {
  if (client.transaction) throw new ReplyError('ERR MULTI calls can not be nested');
  client.transaction = new QueuedCommands(client);
  return OK;
}

function discard(client: Client): Reply {
  if (!client.transaction) throw new ReplyError('ERR DISCARD without MULTI');
  client.transaction.discard();
  return OK;
}

function watch(client: Client, args: Bytes[]): Reply {
  if (client.transaction) throw new ReplyError('ERR WATCH inside MULTI is not allowed');
  for (const key of args.slice(1)) client.server.part(Watches).add(client, key);
  return OK;
}

function unwatch(client: Client): Reply {
  client.server.existingPart(Watches)?.clear(client);
  return OK;
}

const FLAGS = 'noscript loading stale fast allow_busy';
const BARE = { arity: 1, flags: `${FLAGS} unqueued`, categories: 'transaction', syntax: '' };

const commands: CommandSpec[] = [
  { ...BARE, name: 'multi', summary: 'Starts queueing commands to run as one.', run: multi },
  {
    ...BARE,
    name: 'exec',
    flags: 'noscript loading stale skip_slowlog unqueued',
    flagsFor: flagsOfExec,
    summary: 'Runs the queued commands, unless a watched key has changed.',
    run: exec,
  },
  { ...BARE, name: 'discard', summary: 'Drops the queued commands and the watches.', run: discard },
  {
    ...BARE,
    name: 'watch',
    arity: -2,
    keys: [keyRange(1, -1, 'RO')],
    syntax: 'key [key ...]',
    summary: 'Makes the next EXEC depend on these keys staying as they are.',
    run: watch,
  },
  { ...BARE, name: 'unwatch', flags: FLAGS, summary: 'Drops the watches.', run: unwatch },
];

export const transactions: Feature = {
  commands: [{ group: 'transactions', commands }],
  install: ({ hooks }) => hooks.clientReset.on((client) => client.transaction?.discard()),
};
