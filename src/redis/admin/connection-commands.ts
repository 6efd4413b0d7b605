import type { Bytes } from '../../sim/bytes.ts';
import type { CommandGroup } from '../commands/command.ts';
import { wrongArity } from '../commands/errors.ts';
import { type Reply, Status } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';

const PONG = new Status('PONG');

function ping(client: Client, args: Bytes[]): Reply {
  if (args.length > 2) throw wrongArity('ping');
  if (client.subscriptionCount > 0 && client.protocol === 2) return ['pong', args[1] ?? ''];
  return args[1] ?? PONG;
}

export const connectionCommands: CommandGroup = {
  group: 'connection',
  commands: [
    {
      name: 'ping',
      arity: -1,
      flags: 'fast',
      categories: 'connection',
      tips: 'request_policy:all_shards response_policy:all_succeeded',
      sentinel: 'too',
      syntax: '[message]',
      summary: 'Checks that the server answers.',
      run: ping,
    },
  ],
};
