import { NO_EFFECT, NO_MEANING } from '../src/redis/admin/debug/commands.ts';
import type { Command } from '../src/redis/commands/command.ts';
import { PROFILES } from '../src/redis/profiles/all.ts';
import type { Profile } from '../src/redis/profiles/profile.ts';
import { REDIS_7_2 } from '../src/redis/profiles/redis-7.2.ts';
import { ENGINE_TITLES } from '../src/shared/engines.ts';

const [REDIS_8, VALKEY] = [PROFILES['redis-8.8'], PROFILES['valkey-9.1']];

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

/** What the later engines have that Redis 7.2 lacks, sorted by which of them have it. */
function additions(itemsOf: (profile: Profile) => Iterable<string>): string {
  const [old, redis, valkey] = [REDIS_7_2, REDIS_8, VALKEY].map((profile) => new Set(itemsOf(profile)));
  const added = [...new Set([...redis, ...valkey])].filter((item) => !old.has(item));
  const groups = {
    Both: added.filter((item) => redis.has(item) && valkey.has(item)),
    [`${ENGINE_TITLES[REDIS_8.name]} only`]: added.filter((item) => !valkey.has(item)),
    [`${ENGINE_TITLES[VALKEY.name]} only`]: added.filter((item) => !redis.has(item)),
  };
  return Object.entries(groups)
    .flatMap(([owner, items]) => (items.length > 0 ? `- **${owner}:** ${listed(items)}` : []))
    .join('\n');
}

function commandsIn({ commands, sentinelCommands }: Profile): Command[] {
  return [...commands.all, ...sentinelCommands.all];
}

function titleOf({ fullName }: Command): string {
  return fullName.replace('|', ' ').toUpperCase();
}

function optionsIn(profile: Profile): string[] {
  const old = new Set(commandsIn(REDIS_7_2).map(titleOf));
  return commandsIn(profile)
    .filter((command) => old.has(titleOf(command)))
    .flatMap((command) =>
      (command.spec.syntax.match(/(?<![\w-])[A-Z][A-Z\d-]+/g) ?? []).map(
        (word) => `${titleOf(command)} ${word}`,
      ),
    );
}

function inertIn({ directives }: Profile): string[] {
  return directives.names.filter((name) => directives.get(name).isInert);
}

function spellingsIn({ directives }: Profile): string[] {
  return directives.names.flatMap((name) => [name, directives.get(name).alias ?? name]);
}

/** The text of docs/reference/commands.md. */
export function commandDocs(): string {
  const commands = [...REDIS_7_2.commands.byName.values()];
  const groups = [...new Set(commands.map(({ group }) => group))].sort();
  const sections = groups.map(
    (name) => `### ${name}\n\n${withSubcommands(commands.filter(({ group }) => group === name))}`,
  );
  const sentinel = REDIS_7_2.sentinelCommands.byName;
  return `# Commands and directives

<!-- Written by scripts/command-docs.ts. Run \`npm run docs -- commands\` after changing it or the tables. -->

Redscope has all ${commands.length} commands and ${REDIS_7_2.commands.all.length - commands.length} subcommands of Redis 7.2.5, and takes its \`redis.conf\`. \`COMMAND DOCS name\` gives a command's arguments. \`npm run verify -- admin\` compares the command table, the directives, ACL rules and protocol errors with a real server's. It has two [later engines](engines.md) as well, and [what they add](#what-the-later-engines-add) is at the end of this page.

## What has no meaning here

- **Modules.** \`MODULE LOAD\` and \`LOADEX\` answer with an error. A \`loadmodule\` line stops the server from starting.
- **TLS.** Turning on \`tls-port\`, \`tls-replication\` or \`tls-cluster\` is refused.
- **DEBUG of C internals.** These answer with an error: ${debugActionsWhere((summary) => summary === NO_MEANING)}. These are accepted and do nothing: ${debugActionsWhere((summary) => summary === NO_EFFECT)}.

## What differs

- Strings, replies and datasets have [limits](../contributor/engine.md#limits) that Redis does not.
- \`ACL GENPASS\` follows from the run's seed. Never use its passwords elsewhere.
- \`bind\` chooses only between loopback and every address. \`dir\` names the server's one directory, which is where \`include\` and \`aclfile\` look. The config file may give it any path. The machine has no other folders to move to, so \`CONFIG SET dir\` refuses any path that leads elsewhere.
- Under \`redscope serve\` a node keeps its port, so \`CONFIG SET port\` fails.
- Buffer sizes in \`CLIENT LIST\` and CPU times in \`INFO\` are modelled. Counters of threads, defragmentation and reply-buffer resizing stay at 0, and there is no \`INFO debug\`.
- \`maxmemory-clients\` leaves out watched keys and tracking prefixes, and counts queued commands and subscriptions once a second.
- \`HELP\`, \`COMMAND DOCS\` and \`LATENCY DOCTOR\` have their own wording, and \`COMMAND DOCS\` has no version history or complexity. \`LOLWUT\` draws nothing.

## Directives with no effect

These are checked, reported and rewritten, and change nothing. They tune the operating system, the allocator, threads or TLS. Payloads are always checked in full.

${listed(inertIn(REDIS_7_2))}

The later engines have these as well:

${additions(inertIn)}

## Commands by group

Every engine has these.

${sections.join('\n\n')}

### DEBUG

${debugActionsWhere((summary) => summary !== NO_MEANING && summary !== NO_EFFECT)}

### On a sentinel

${namesOf(sentinel.values())}

- \`SENTINEL\`: ${namesOf(sentinel.get('sentinel')?.subcommands.values() ?? [])}

## What the later engines add

### New commands

${additions((profile) => commandsIn(profile).map(titleOf))}

### New options of older commands

${additions(optionsIn)}

### New directives

${additions(spellingsIn)}
`;
}
