import { type Reply, Status } from '../protocol/reply.ts';
import type { Client } from '../server/client.ts';
import type { Command, CommandSpec } from './command.ts';

/** The HELP subcommand of any command, written from the table. */
export const HELP: CommandSpec = {
  name: 'help',
  arity: 2,
  flags: 'loading stale',
  syntax: '',
  summary: 'Lists these subcommands.',
  sentinel: 'too',
  run: describeSiblings,
};

function describeSiblings(client: Client, [name]: string[]): Reply {
  const { subcommands, actions } = client.server.commands.find([name]) as Command;
  const specs = [...[...subcommands.values()].map(({ spec }) => spec), ...actions.values()];
  const lines = specs.flatMap((spec) => [
    `${spec.name.toUpperCase()} ${spec.syntax}`.trim(),
    `    ${spec.summary}`,
  ]);
  return [`${name.toUpperCase()} <subcommand> [<arg> ...] takes these:`, ...lines].map(
    (line) => new Status(line),
  );
}
