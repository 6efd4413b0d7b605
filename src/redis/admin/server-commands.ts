import type { Bytes } from '../../sim/bytes.ts';
import { int64Argument } from '../commands/arguments.ts';
import type { CommandGroup } from '../commands/command.ts';
import { type Reply, Verbatim } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import { CONFIG } from './config-commands.ts';
import { COMMAND } from './introspection/commands.ts';
import { LATENCY } from './latency/commands.ts';
import { MODULE } from './modules.ts';
import { MONITOR } from './monitor.ts';
import { SLOWLOG } from './slowlog.ts';

/** Formatting INFO takes real Redis about 60 µs for its 5 kB. */
const INFO_BYTE_NS = 12;

function info(client: Client, args: Bytes[]): Reply {
  const text = client.server.info.render(args.slice(1));
  client.work(text.length * INFO_BYTE_NS);
  return client.server.isSentinel ? text : new Verbatim(text);
}

/** It stands still within a transaction, and within a script until that turns BUSY. */
function time({ server: { nowUs } }: Client): Reply {
  return [String(Math.floor(nowUs / 1e6)), String(nowUs % 1e6)];
}

function lolwut({ server }: Client, args: Bytes[]): Reply {
  if (args.length > 2 && args[1].toLowerCase() === 'version') int64Argument(args[2]);
  return new Verbatim(`Redis ver. ${server.profile.version}\n`);
}

export const serverCommands: CommandGroup = {
  group: 'server',
  commands: [
    {
      name: 'info',
      arity: -1,
      flags: 'loading stale',
      categories: 'dangerous',
      tips: 'nondeterministic_output request_policy:all_shards response_policy:special',
      sentinel: 'too',
      syntax: '[section [section ...]]',
      summary: "Reports the server's state and counters.",
      run: info,
    },
    {
      name: 'time',
      arity: 1,
      flags: 'loading stale fast',
      tips: 'nondeterministic_output',
      syntax: '',
      summary: "Gives the host's clock, in seconds and microseconds.",
      run: time,
    },
    {
      name: 'lolwut',
      arity: -1,
      flags: 'readonly fast',
      syntax: '[VERSION version]',
      summary: 'Gives the version. Redis 7.2 has no artwork, and those of 5 and 6 are not drawn here.',
      run: lolwut,
    },
    CONFIG,
    COMMAND,
    MONITOR,
    SLOWLOG,
    LATENCY,
    MODULE,
  ],
};
