import { NEW_NAME, sentinelInCompose, sentinelOnHosts } from '../builders.ts';
import { pair } from './pair.ts';
import { AS_WATCHER, AUTH_PASS, LOCKED, OPEN, REQUIREPASS, THREE_HOSTS } from './settings.ts';

const WATCHER_COMMANDS =
  '+multi +ping +exec +subscribe +config|rewrite +role +publish +info +client +script|kill';

export const RIGHTS = [
  pair("the sentinels' user may not run SLAVEOF", 'commandDenied', (plant) => ({
    files: sentinelOnHosts({
      server: [
        ...LOCKED,
        `user watcher on >tall-tower-7 allchannels ${WATCHER_COMMANDS}${plant(' +slaveof', '')}`,
      ],
      sentinel: AS_WATCHER,
    }),
  })),
  pair("the sentinels' user has no channel", 'commandDenied', (plant) => ({
    files: sentinelInCompose({
      engine: 'redis-8.8',
      server: [
        ...LOCKED,
        `user watcher on >tall-tower-7 ${plant('&__sentinel__:hello ', '')}${WATCHER_COMMANDS} +slaveof`,
      ],
      sentinel: AS_WATCHER,
    }),
    hosts: THREE_HOSTS,
  })),
  pair("the replicas' user may not run PSYNC", 'commandDenied', (plant) => ({
    files: sentinelInCompose({
      engine: 'valkey-9.1',
      server: [
        REQUIREPASS,
        `user copier on >quiet-river-3 +replconf +ping${plant(' +psync', '')}`,
        'primaryuser copier',
        'primaryauth quiet-river-3',
      ],
      sentinel: [AUTH_PASS],
    }),
  })),
  pair('SLAVEOF is renamed and the sentinels are not told', 'commandRenamed', (plant) => ({
    files: sentinelInCompose({
      server: [...OPEN, `rename-command SLAVEOF ${NEW_NAME}`],
      sentinel: plant([`sentinel rename-command mymaster SLAVEOF ${NEW_NAME}`], []),
    }),
  })),
  pair('CONFIG is disabled to harden the servers', 'commandRenamed', (plant) => ({
    files: sentinelOnHosts({
      server: [...LOCKED, 'rename-command FLUSHALL ""', plant('', 'rename-command CONFIG ""')],
      sentinel: [AUTH_PASS],
    }),
  })),
];
