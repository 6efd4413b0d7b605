import { NO_EFFECT, NO_MEANING } from '../src/redis/admin/debug/commands.ts';
import type { Command } from '../src/redis/commands/command.ts';
import { INERT_DIRECTIVES } from '../src/redis/config/inert-directives.ts';
import { REDIS_7_2 } from '../src/redis/profiles/redis-7.2.ts';

function listed(names: Iterable<string>): string {
  return [...names]
    .sort()
    .map((name) => `\`${name}\``)
    .join(', ');
}

function namesOf(commands: Iterable<Command>): string {
  return listed([...commands].map(({ spec }) => spec.name.toUpperCase()));
}

function withSubcommands(commands: Command[]): string {
  const lines = commands
    .filter(({ subcommands }) => subcommands.size > 0)
    .map((command) => `- ${namesOf([command])}: ${namesOf(command.subcommands.values())}`);
  return [namesOf(commands), lines.sort().join('\n')].filter(Boolean).join('\n\n');
}

function debugActionsWhere(isWanted: (summary: string) => boolean): string {
  const actions = [...(REDIS_7_2.commands.byName.get('debug')?.actions.values() ?? [])];
  return listed(actions.filter(({ summary }) => isWanted(summary)).map(({ name }) => name.toUpperCase()));
}

/** The text of docs/commands.md. */
export function commandDocs(): string {
  const commands = [...REDIS_7_2.commands.byName.values()];
  const groups = [...new Set(commands.map(({ group }) => group))].sort();
  const sections = groups.map(
    (name) => `### ${name}\n\n${withSubcommands(commands.filter(({ group }) => group === name))}`,
  );
  const sentinel = REDIS_7_2.sentinelCommands.byName;
  return `# Commands and directives

<!-- Written by scripts/command-docs.ts. Run \`npm run docs -- commands\` after changing it or the tables. -->

The engine has all ${commands.length} commands and ${REDIS_7_2.commands.all.length - commands.length} subcommands of Redis 7.2.5, and takes its \`redis.conf\`. \`COMMAND DOCS name\` gives a command's arguments. \`npm run verify -- admin\` compares the command table, the directives, ACL rules and protocol errors with a real server's.

## What has no meaning here

- **Modules.** \`MODULE LOAD\` and \`LOADEX\` answer with an error. A \`loadmodule\` line stops the server from starting.
- **TLS.** Turning on \`tls-port\`, \`tls-replication\` or \`tls-cluster\` is refused.
- **DEBUG of C internals.** These answer with an error: ${debugActionsWhere((summary) => summary === NO_MEANING)}. These are accepted and do nothing: ${debugActionsWhere((summary) => summary === NO_EFFECT)}.

## What differs

- Strings, replies and datasets have [limits](engine.md#limits) that Redis does not.
- \`ACL GENPASS\` follows from the run's seed. Never use its passwords elsewhere.
- \`bind\` chooses only between loopback and every address. \`dir\` names the server's one directory, which is where \`include\` and \`aclfile\` look. The config file may give it any path. The machine has no other folders to move to, so \`CONFIG SET dir\` refuses any path that leads elsewhere.
- Under \`redscope serve\` a node keeps its port, so \`CONFIG SET port\` fails.
- Buffer sizes in \`CLIENT LIST\` and CPU times in \`INFO\` are modelled. Counters of threads, defragmentation and reply-buffer resizing stay at 0, and there is no \`INFO debug\`.
- \`maxmemory-clients\` leaves out watched keys and tracking prefixes, and counts queued commands and subscriptions once a second.
- \`HELP\`, \`COMMAND DOCS\` and \`LATENCY DOCTOR\` have their own wording, and \`COMMAND DOCS\` has no version history or complexity. \`LOLWUT\` draws nothing.

## Directives with no effect

These are checked, reported and rewritten, and change nothing. They tune the operating system, the allocator, threads or TLS. Payloads are always checked in full.

${listed(Object.keys(INERT_DIRECTIVES))}

## Commands by group

${sections.join('\n\n')}

### DEBUG

${debugActionsWhere((summary) => summary !== NO_MEANING && summary !== NO_EFFECT)}

### On a sentinel

${namesOf(sentinel.values())}

- \`SENTINEL\`: ${namesOf(sentinel.get('sentinel')?.subcommands.values() ?? [])}
`;
}
