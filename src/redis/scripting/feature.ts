import type { Bytes } from '../../sim/bytes.ts';
import { subcommandSyntaxError } from '../commands/errors.ts';
import { OK, type Reply, ReplyError } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import type { Feature } from '../server/feature.ts';

function flush(client: Client, args: Bytes[]): Reply {
  if (args.length > 3) throw subcommandSyntaxError(args);
  if (!/^a?sync$/i.test(args[2] ?? 'sync'))
    throw new ReplyError('ERR FUNCTION FLUSH only supports SYNC|ASYNC option');
  client.server.changeCount++;
  return OK;
}

export const scripting: Feature = {
  commands: [
    {
      group: 'scripting',
      commands: [
        {
          name: 'function',
          arity: -2,
          flags: '',
          syntax: '',
          summary: 'Manages libraries of functions.',
          subcommands: [
            {
              name: 'flush',
              arity: -2,
              flags: 'write noscript',
              categories: 'scripting',
              syntax: '[ASYNC | SYNC]',
              summary: 'Deletes every library.',
              run: flush,
            },
          ],
        },
      ],
    },
  ],
};
