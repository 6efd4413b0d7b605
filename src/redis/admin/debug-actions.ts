import type { Bytes } from '../../sim/bytes.ts';
import { type Action, type CommandGroup, fitsArity } from '../commands/command.ts';
import { subcommandSyntaxError } from '../commands/errors.ts';
import type { Reply } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';

function debug(client: Client, args: Bytes[]): Reply | undefined {
  const action = client.server.commands.find(args)?.actions.get(args[1].toLowerCase());
  if (!action || !fitsArity(args.length, action.arity)) throw subcommandSyntaxError(args);
  return action.run(client, args);
}

/** What a feature adds to DEBUG. */
export function debugActions(actions: readonly Action[]): CommandGroup {
  return {
    group: 'server',
    commands: [
      {
        name: 'debug',
        arity: -2,
        flags: 'admin noscript loading stale protected',
        syntax: '',
        summary: 'Inspects or disturbs the server, for tests and demonstrations.',
        run: debug,
        actions,
      },
    ],
  };
}
