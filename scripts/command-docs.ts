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

Redscope has all ${commands.length} commands and ${REDIS_7_2.commands.all.length - commands.length} subcommands of Redis 7.2.5, and takes the directives of its \`redis.conf\`. This page lists them, and says where they differ from the real ones. It ends with [what Redis 8.8 and Valkey 9.1 add](#what-the-later-engines-add). To see a command's arguments, type \`COMMAND DOCS\` and its name in the console. The lists are [checked against the real servers](../contributor/checking-the-engine.md#the-other-comparisons).

## What has no meaning here

- **Modules.** \`MODULE LOAD\` and \`LOADEX\` answer with an error. A \`loadmodule\` line stops the server from starting.
- **TLS.** Turning on \`tls-port\`, \`tls-replication\` or \`tls-cluster\` is refused.
- **DEBUG of C internals.** These answer with an error: ${debugActionsWhere((summary) => summary === NO_MEANING)}. These are accepted and do nothing: ${debugActionsWhere((summary) => summary === NO_EFFECT)}.

## What differs

### Servers

- Strings, replies and datasets have [limits](limits.md#what-a-server-can-hold) that Redis does not have.
- The passwords of \`ACL GENPASS\` follow from the run's seed, so never use them elsewhere.
- \`bind\` chooses only between loopback and every address.
- A server has one directory, which is where \`include\` and \`aclfile\` look. The config file may give \`dir\` any path, but \`CONFIG SET dir\` refuses a path that leads elsewhere.
- Under \`redscope serve\` a node keeps its port, so \`CONFIG SET port\` fails.
- The buffer sizes in \`CLIENT LIST\` and the CPU times in \`INFO\` are modelled. The counters of threads, defragmentation and reply-buffer resizing stay at 0, and there is no \`INFO debug\`.
- \`maxmemory-clients\` leaves out watched keys and tracking prefixes. It counts queued commands and subscriptions only once a second.
- When a process is busy, its log lines carry the time at which that piece of work began.
- \`HELP\`, \`COMMAND DOCS\` and \`LATENCY DOCTOR\` have their own wording. \`COMMAND DOCS\` gives no version history or complexity, and \`LOLWUT\` draws nothing.

### Data types

- \`XINFO STREAM\` estimates its radix-tree figures, and a stream's counters, such as \`entries-added\`, stop at 2⁶³.
- \`XADD … IDMPAUTO\` recognises a repeated message by a hash of our own. So if a file carries a stream to or from a real Redis 8.8, such a message is no longer recognised. Names that were given with \`IDMP\` still are.
- A stream frees the names of old messages when it is next asked about them. Redis 8.8 does that on a timer.
- \`list-compress-depth\` does not change a list's modelled size, and \`PFSELFTEST\` runs a shorter test.
- Gradual rehashing is modelled only for a large hash, set or sorted set, and not for a database's own table.
- Geo commands use their own trigonometry, so that every browser gives the same run. A stored distance can differ from Redis's in its last digits.

## Directives with no effect

You can set these, read them back and save them with \`CONFIG REWRITE\`, but they change nothing. Most of them tune things that the lab does not have, such as the allocator, threads or TLS.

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
