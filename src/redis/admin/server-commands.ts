import type { Bytes } from '../../sim/bytes.ts';
import type { CommandGroup } from '../commands/command.ts';
import { type Reply, Verbatim } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import { CONFIG } from './config-commands.ts';
import { MONITOR } from './monitor.ts';

/** Formatting INFO takes real Redis about 60 µs for its 5 kB. */
const INFO_BYTE_NS = 12;

function info(client: Client, args: Bytes[]): Reply {
  const text = client.server.info.render(args.slice(1));
  client.work(text.length * INFO_BYTE_NS);
  return client.server.isSentinel ? text : new Verbatim(text);
}

function time({ server }: Client): Reply {
  const nowUs = server.host.wallUs();
  return [String(Math.floor(nowUs / 1e6)), String(nowUs % 1e6)];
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
    CONFIG,
    MONITOR,
  ],
};
