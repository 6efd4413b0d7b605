import type { Bytes } from '../../../sim/bytes.ts';
import type { CommandSpec } from '../../commands/command.ts';
import { OK, type Reply, ReplyError } from '../../protocol/reply.ts';
import type { Master } from '../master.ts';
import { Sentinel } from '../sentinel.ts';

/** A subcommand of SENTINEL. The handler gets the arguments that follow its name. */
export function subcommand(
  name: string,
  arity: number,
  syntax: string,
  summary: string,
  handle: (sentinel: Sentinel, args: Bytes[]) => Reply,
): CommandSpec {
  return {
    name,
    arity,
    syntax,
    summary,
    flags: 'admin',
    sentinel: 'only',
    run: ({ server }, args) => handle(server.part(Sentinel), args.slice(2)),
  };
}

/** One whose only argument is a master's name. */
export function masterSubcommand(
  name: string,
  summary: string,
  handle: (master: Master) => Reply,
): CommandSpec {
  return subcommand(name, 3, 'master-name', summary, (sentinel, args) =>
    handle(masterNamed(sentinel, args[0])),
  );
}

export function masterNamed(sentinel: Sentinel, name: Bytes): Master {
  return sentinel.masters.get(name) ?? fail('No such master with that name');
}

export function fail(problem: string): never {
  throw new ReplyError(`ERR ${problem}`);
}

/** A change that could not be saved still holds, until the sentinel restarts. */
export function saveAndReply(sentinel: Sentinel): Reply {
  return sentinel.save() ? OK : new ReplyError('ERR Failed to save config file. Check server logs.');
}
