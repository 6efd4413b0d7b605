import {
  bitnamiSentinel,
  clusterInCompose,
  hostIp,
  PASSWORD,
  sentinelInCompose,
  sentinelOnHosts,
} from '../builders.ts';
import { NO_IMAGE, pair } from './pair.ts';
import { AS_WATCHER, AUTH_PASS, LOCKED, MASTERAUTH, REQUIREPASS, THREE_HOSTS } from './settings.ts';

export const PASSWORDS = [
  pair('the replicas have an old masterauth', 'passwordMismatch', (plant) => ({
    files: sentinelInCompose({
      server: (number) => [
        REQUIREPASS,
        number === 1 ? MASTERAUTH : plant(MASTERAUTH, 'masterauth last-year-40'),
      ],
      sentinel: [AUTH_PASS],
    }),
    hosts: THREE_HOSTS,
  })),
  pair('the master has no masterauth for when it comes back', 'passwordMismatch', (plant) => ({
    files: sentinelOnHosts({
      server: (number) => (number === 1 ? plant(LOCKED, [REQUIREPASS]) : LOCKED),
      sentinel: [AUTH_PASS],
    }),
  })),
  pair('the sentinels have no auth-pass', 'passwordMismatch', (plant) => ({
    files: sentinelInCompose({
      engine: 'redis-8.8',
      flags: LOCKED.map((line) => `--${line}`),
      sentinel: plant([AUTH_PASS], []),
    }),
  })),
  pair('each sentinel has a password of its own', 'passwordMismatch', (plant) => ({
    files: sentinelInCompose({
      engine: 'valkey-9.1',
      server: LOCKED,
      sentinel: (number) => [
        AUTH_PASS,
        number === 3 ? REQUIREPASS : plant(REQUIREPASS, `requirepass own-${number}`),
      ],
    }),
    hosts: THREE_HOSTS,
  })),
  pair('a variable in .env gives the replica another password', 'passwordMismatch', (plant) => ({
    files: {
      ...sentinelInCompose({
        servers: 2,
        flags: (number) => [
          `--requirepass \${${number === 1 ? 'MASTER' : 'REPLICA'}_PASSWORD}`,
          '--masterauth ${MASTER_PASSWORD}',
        ],
        sentinel: [AUTH_PASS],
      }),
      '.env': `MASTER_PASSWORD=${PASSWORD}\nREPLICA_PASSWORD=${plant(PASSWORD, 'replica-only-9')}\n`,
    },
  })),
  pair(
    "Bitnami's sentinels are not told the master's password",
    'passwordMismatch',
    (plant) => ({
      files: sentinelInCompose({
        server: LOCKED,
        sentinelService: bitnamiSentinel({ REDIS_MASTER_PASSWORD: plant(PASSWORD, undefined) }),
      }),
    }),
    NO_IMAGE,
  ),
  pair('a cluster has requirepass and no masterauth', 'passwordMismatch', (plant) => ({
    files: clusterInCompose({
      engine: 'redis-8.8',
      server: plant(LOCKED, [REQUIREPASS]),
      creation: `-a ${PASSWORD}`,
    }),
  })),
  pair("the sentinels have their user's password and no auth-user", 'passwordMismatch', (plant) => ({
    files: sentinelInCompose({
      server: [...LOCKED, 'user watcher on >tall-tower-7 allchannels +@all'],
      sentinel: plant(AS_WATCHER, AS_WATCHER.slice(1)),
    }),
  })),
];

/** Redis refuses these files, and so the import does, before any drill. */
export const REFUSED = pair(
  'auth-pass has the name of a master that is not watched',
  'exitsAtStart',
  (plant) => ({
    files: sentinelOnHosts({
      server: LOCKED,
      monitor: `carts ${hostIp(1)} 6379 2`,
      sentinel: [`sentinel auth-pass ${plant('carts', 'mymaster')} ${PASSWORD}`],
    }),
  }),
);
