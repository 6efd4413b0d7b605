import type { Bytes } from '../../sim/bytes.ts';
import type { CommandSpec } from '../commands/command.ts';
import { wrongArity } from '../commands/errors.ts';
import { moreSubcommands } from '../commands/spec-parts.ts';
import type { Reply } from '../protocol/reply.ts';
import type { Feature } from '../server/feature.ts';
import { orderFailover } from './commands/operations.ts';
import { queries } from './commands/queries.ts';
import { fail, masterNamed, subcommand } from './commands/subcommand.ts';
import { coordinatingFailoverChart } from './failover-chart.ts';
import type { SentinelRules } from './rules.ts';
import { Sentinel } from './sentinel.ts';

export const VALKEY_SENTINEL_RULES: SentinelRules = {
  chart: coordinatingFailoverChart,
  abortsHandovers: true,
  optionAliases: new Map([['primary-reboot-down-after-period', 'master-reboot-down-after-period']]),
};

/** Each query with `master` in its name, again with `primary`. */
const ALIASES = queries
  .filter(({ name }) => name.includes('master'))
  .map((spec): CommandSpec => ({
    ...spec,
    name: spec.name.replace('masters', 'primaries').replace('master', 'primary'),
  }));

function failover(sentinel: Sentinel, [name, option, ...more]: Bytes[]): Reply {
  if (more.length > 0) throw wrongArity('sentinel|failover');
  const master = masterNamed(sentinel, name);
  if (option !== undefined && option.toLowerCase() !== 'coordinated')
    fail('Unknown failover option specified');
  return orderFailover(master, option === undefined ? 'forced' : 'coordinated');
}

export const valkeySentinel: Feature = {
  commands: [{ group: 'sentinel', commands: [moreSubcommands('sentinel', ALIASES)] }],
  amendments: {
    'sentinel|failover': subcommand(
      'failover',
      -3,
      'master-name [COORDINATED]',
      'Promotes a replica now. COORDINATED asks for votes first, and has the master hand over with no loss.',
      failover,
    ),
  },
};
