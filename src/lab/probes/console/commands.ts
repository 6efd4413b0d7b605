import type { CommandTable } from '../../../redis/commands/table.ts';
import { REDIS_7_2 } from '../../../redis/profiles/redis-7.2.ts';
import type { Usage } from '../../../shared/console.ts';
import { USAGES } from '../../../clients/cli/usage.ts';
import type { ProbeContext } from '../probe.ts';

export interface CommandHelp extends Usage {
  group: string;
}

function helpOf({ all }: CommandTable): CommandHelp[] {
  const commands = all.flatMap(({ fullName, spec, actions, group }) =>
    [
      { ...spec, name: fullName },
      ...[...actions.values()].map((action) => ({ ...action, name: `${fullName}|${action.name}` })),
    ].map(({ name, syntax, summary }) => ({
      name: name.replace('|', ' ').toUpperCase(),
      syntax,
      summary,
      group,
    })),
  );
  commands.sort((a, b) => (a.name < b.name ? -1 : 1));
  return [...commands, ...USAGES.map((usage) => ({ ...usage, group: 'redis-cli' }))];
}

/** What can be typed, for completion, hints and help. It never changes, so ask once. */
export const commandsProbe = {
  fromJournal: (_: ProbeContext, __: object): Record<'server' | 'sentinel', CommandHelp[]> => ({
    server: helpOf(REDIS_7_2.commands),
    sentinel: helpOf(REDIS_7_2.sentinelCommands),
  }),
};
