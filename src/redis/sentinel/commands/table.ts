import type { Bytes } from '../../../sim/bytes.ts';
import type { CommandGroup } from '../../commands/command.ts';
import { HELP } from '../../commands/help.ts';
import type { Reply } from '../../protocol/reply.ts';
import type { Client } from '../../server/client.ts';
import { hearHello, HELLO_CHANNEL } from '../discovery.ts';
import { Sentinel } from '../sentinel.ts';
import { operations } from './operations.ts';
import { queries } from './queries.ts';
import { setSubcommand } from './set.ts';
import { settings } from './settings.ts';
import { fail } from './subcommand.ts';

/** A sentinel's PUBLISH, which is how its peers hand it their hellos. */
export function publishHello({ server }: Client, [, channel, message]: Bytes[]): Reply {
  if (channel !== HELLO_CHANNEL) fail('Only HELLO messages are accepted by Sentinel instances.');
  hearHello(server.part(Sentinel), message);
  return 1;
}

export const SENTINEL_GROUPS: CommandGroup[] = [
  {
    group: 'sentinel',
    commands: [
      {
        name: 'sentinel',
        arity: -2,
        flags: 'admin',
        sentinel: 'only',
        syntax: 'subcommand [argument ...]',
        summary: 'Questions and directs a sentinel.',
        subcommands: [...queries, ...operations, setSubcommand, ...settings, HELP],
      },
    ],
  },
  {
    group: 'server',
    commands: [
      {
        name: 'role',
        arity: 1,
        flags: 'noscript loading stale fast',
        categories: 'admin dangerous',
        sentinel: 'only',
        syntax: '',
        summary: 'Names the masters that this sentinel watches.',
        run: ({ server }) => ['sentinel', [...server.part(Sentinel).masters.keys()]],
      },
    ],
  },
];
