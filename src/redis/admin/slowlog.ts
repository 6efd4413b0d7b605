import { type Bytes, detached } from '../../sim/bytes.ts';
import { MICROSECOND } from '../../sim/time.ts';
import { rangedArgument } from '../commands/arguments.ts';
import { type Command, type CommandSpec, Flag } from '../commands/command.ts';
import { subcommandSyntaxError } from '../commands/errors.ts';
import { HELP } from '../commands/help.ts';
import { INT64_MAX } from '../protocol/numbers.ts';
import { OK, type Reply } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import type { Server } from '../server/server.ts';
import { EVERY_NODE } from './client-commands.ts';
import { withoutSecrets } from './secrets.ts';

const MOST_ARGUMENTS = 32;
const LONGEST_ARGUMENT = 128;

/** The latest commands that took at least `slowlog-log-slower-than`. */
export class SlowLog {
  /** Oldest first, with up to as many again that are past the limit and wait to be dropped. */
  private entries: Reply[] = [];
  private nextId = 0;
  private thresholdNs = 0;

  constructor(private readonly server: Server) {
    server.config.watch(
      'slowlog-log-slower-than',
      (us) => (this.thresholdNs = us < 0 ? Infinity : us * MICROSECOND),
    );
    let keptCount = server.config.values['slowlog-max-len'];
    server.config.onChange('slowlog-max-len', (count) => {
      this.entries = this.entries.slice(Math.max(0, this.entries.length - Math.min(count, keptCount)));
      keptCount = count;
    });
    server.hooks.commandCalled.on((client, command, args, durationNs) => {
      if (durationNs >= this.thresholdNs) this.add(client, command, args, durationNs);
    });
  }

  get length(): number {
    return Math.min(this.entries.length, this.server.config.values['slowlog-max-len']);
  }

  /** Newest first. */
  latest(count: number): Reply[] {
    return this.entries.slice(this.entries.length - Math.min(count, this.length)).reverse();
  }

  clear(): void {
    this.entries = [];
  }

  private add(client: Client, command: Command, args: Bytes[], durationNs: number): void {
    if (command.flags & Flag.skip_slowlog || client.kind === 'aof') return;
    const { link, name } = client.caller ?? client;
    const seconds = Math.floor(this.server.host.wallMs() / 1000);
    const shown = abridged(withoutSecrets(command, args));
    this.entries.push([
      this.nextId++,
      seconds,
      Math.floor(durationNs / MICROSECOND),
      shown,
      link?.address ?? '',
      name,
    ]);
    if (this.entries.length > 2 * this.length) this.entries.splice(0, this.entries.length - this.length);
  }
}

function abridged(args: readonly Bytes[]): Bytes[] {
  const kept = args.length > MOST_ARGUMENTS ? args.slice(0, MOST_ARGUMENTS - 1) : args;
  const shown = kept.map((arg) => {
    const rest = arg.length > LONGEST_ARGUMENT ? `... (${arg.length - LONGEST_ARGUMENT} more bytes)` : '';
    return detached(arg.slice(0, LONGEST_ARGUMENT) + rest);
  });
  return kept === args ? shown : [...shown, `... (${args.length - kept.length} more arguments)`];
}

function get({ server }: Client, args: Bytes[]): Reply {
  if (args.length > 3) throw subcommandSyntaxError(args);
  const count = rangedArgument(args[2] ?? '10', -1, INT64_MAX, 'count should be greater than or equal to -1');
  return server.part(SlowLog).latest(count < 0 ? Infinity : count);
}

function reset({ server }: Client): Reply {
  server.part(SlowLog).clear();
  return OK;
}

const SUBCOMMAND = { arity: 2, flags: 'admin loading stale', syntax: '' };

export const SLOWLOG: CommandSpec = {
  name: 'slowlog',
  arity: -2,
  flags: '',
  syntax: '',
  summary: 'Reads the log of slow commands.',
  subcommands: [
    {
      ...SUBCOMMAND,
      name: 'get',
      arity: -2,
      tips: 'request_policy:all_nodes nondeterministic_output',
      syntax: '[count]',
      summary: 'Gives the latest entries: 10 by default, all for -1.',
      run: get,
    },
    {
      ...SUBCOMMAND,
      name: 'len',
      tips: 'request_policy:all_nodes response_policy:agg_sum nondeterministic_output',
      summary: 'Counts the entries.',
      run: ({ server }) => server.part(SlowLog).length,
    },
    { ...SUBCOMMAND, name: 'reset', tips: EVERY_NODE, summary: 'Empties the log.', run: reset },
    HELP,
  ],
};
