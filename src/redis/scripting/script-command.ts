import type { Bytes } from '../../sim/bytes.ts';
import type { CommandSpec } from '../commands/command.ts';
import { HELP } from '../commands/help.ts';
import { OK, type Reply, ReplyError } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import { Runner } from './runner.ts';
import { Scripts } from './scripts.ts';

function flush({ server }: Client, args: Bytes[]): Reply {
  if (args.length > 3 || !/^a?sync$/i.test(args[2] ?? 'sync')) {
    throw new ReplyError('ERR SCRIPT FLUSH only support SYNC|ASYNC option');
  }
  server.existingPart(Scripts)?.flush();
  return OK;
}

function kill({ server }: Client): Reply {
  server.part(Runner).kill('eval');
  return OK;
}

function debug(_: Client, args: Bytes[]): Reply {
  if (/^no$/i.test(args[2])) return OK;
  if (/^(yes|sync)$/i.test(args[2])) throw new ReplyError('ERR Redscope does not have the Lua debugger');
  throw new ReplyError('ERR Use SCRIPT DEBUG YES/SYNC/NO');
}

const SUBCOMMAND = { flags: 'noscript', categories: 'scripting' };
const ON_ALL_NODES = 'request_policy:all_nodes response_policy:all_succeeded';

export const SCRIPT: CommandSpec = {
  name: 'script',
  arity: -2,
  flags: '',
  syntax: '',
  summary: 'Manages the cache of Lua scripts.',
  subcommands: [
    {
      ...SUBCOMMAND,
      name: 'debug',
      arity: 3,
      syntax: 'YES | SYNC | NO',
      summary: 'Takes only NO: there is no debugger here.',
      run: debug,
    },
    {
      ...SUBCOMMAND,
      name: 'exists',
      arity: -3,
      tips: 'request_policy:all_shards response_policy:agg_logical_and',
      syntax: 'sha1 [sha1 ...]',
      summary: 'Tells which of these scripts are cached.',
      run: ({ server }, args) =>
        args.slice(2).map((sha) => Number(server.part(Scripts).find(sha) !== undefined)),
    },
    {
      ...SUBCOMMAND,
      name: 'flush',
      arity: -2,
      tips: ON_ALL_NODES,
      syntax: '[ASYNC | SYNC]',
      summary: 'Empties the cache.',
      run: flush,
    },
    {
      ...SUBCOMMAND,
      name: 'kill',
      arity: 2,
      flags: 'noscript allow_busy',
      tips: 'request_policy:all_shards response_policy:one_succeeded',
      syntax: '',
      summary: 'Stops the running script, if it has written nothing.',
      run: kill,
    },
    {
      ...SUBCOMMAND,
      name: 'load',
      arity: 3,
      flags: 'noscript stale',
      tips: ON_ALL_NODES,
      syntax: 'script',
      summary: 'Caches a script without running it, and gives its SHA-1.',
      run: ({ server }, args) => server.part(Scripts).load(args[2]).name,
    },
    { ...HELP, categories: 'scripting' },
  ],
};
