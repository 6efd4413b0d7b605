// Sound deployments, each with one fault to plant in it and the cause that the drill must then give.
import type { CauseKind } from '../../src/lab/deployment/drill/cause-kinds.ts';
import type { DrillOptions } from '../../src/lab/deployment/drill/report.ts';
import {
  bitnamiCluster,
  bitnamiSentinel,
  clusterInCompose,
  clusterOnHosts,
  CONFIG_FOLDER,
  type Files,
  hostIp,
  NEW_NAME,
  PASSWORD,
  sentinelInCompose,
  sentinelIp,
  sentinelOnHosts,
  serverIp,
} from './builders.ts';

/** The files, and what their owner says beside them. */
export interface Deployment extends Pick<DrillOptions, 'maxOutageMs' | 'maxLostWrites'> {
  files: Files;
  /** The services on each host. A Compose file without this is drilled with `--lose node`. */
  hosts?: Record<string, string[]>;
  /** By host. */
  zones?: Record<string, string>;
  /** How long the owner's resolver takes to say that a name is gone. */
  nameMissDelay?: string;
}

export interface Pair {
  fault: string;
  /** What the drill must give first, in this order. */
  causes: CauseKind[];
  sound: Deployment;
  broken: Deployment;
  /** Why real servers on loopback cannot show it. */
  beyondLoopback?: string;
}

type Plant = <T>(sound: T, broken: T) => T;

function pair(
  fault: string,
  cause: CauseKind | CauseKind[],
  build: (plant: Plant) => Deployment,
  beyondLoopback?: string,
): Pair {
  return {
    fault,
    causes: [cause].flat(),
    sound: build((sound) => sound),
    broken: build((_, broken) => broken),
    beyondLoopback,
  };
}

const ALL_LOCAL = 'on loopback every peer is local';
const NO_NAMES = 'it needs a resolver that knows containers';
const NO_CONTAINER = 'it needs a container';
const NO_IMAGE = "it needs Bitnami's image";

const OPEN = ['protected-mode no'];
const REQUIREPASS = `requirepass ${PASSWORD}`;
const MASTERAUTH = `masterauth ${PASSWORD}`;
const LOCKED = [REQUIREPASS, MASTERAUTH];
const AUTH_PASS = `sentinel auth-pass mymaster ${PASSWORD}`;
const AS_WATCHER = ['sentinel auth-user mymaster watcher', 'sentinel auth-pass mymaster tall-tower-7'];
const WATCHER_COMMANDS =
  '+multi +ping +exec +subscribe +config|rewrite +role +publish +info +client +script|kill';
const THREE_HOSTS = {
  a: ['redis-1', 'sentinel-1'],
  b: ['redis-2', 'sentinel-2'],
  c: ['redis-3', 'sentinel-3'],
};
const TWO_HOSTS_AND_A_WITNESS = { ...THREE_HOSTS, c: ['sentinel-3'] };

const PASSWORDS = [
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
];

const RIGHTS = [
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

const ADDRESSES = [
  pair('the replicas announce 127.0.0.1', 'wrongAddress', (plant) => ({
    files: sentinelInCompose({
      engine: 'valkey-9.1',
      server: (number) => [
        ...OPEN,
        `replica-announce-ip ${number === 1 ? serverIp(1) : plant(serverIp(number), '127.0.0.1')}`,
      ],
    }),
  })),
  pair("the replica announces its published port at the container's address", 'wrongAddress', (plant) => ({
    files: sentinelInCompose({
      servers: 2,
      server: OPEN,
      flags: (number) => (number === 2 ? plant([], ['--replica-announce-port 6380']) : []),
      serverService: (number) => ({ ports: [`${6378 + number}:6379`] }),
    }),
  })),
  pair('the sentinels announce a port that they do not listen on', 'wrongAddress', (plant) => ({
    files: sentinelInCompose({ server: OPEN, sentinel: [`sentinel announce-port ${plant(26379, 26380)}`] }),
  })),
  pair('the sentinels watch the wrong port', 'wrongAddress', (plant) => ({
    files: sentinelInCompose({
      engine: 'redis-8.8',
      server: OPEN,
      monitor: `orders ${serverIp(1)} ${plant(6379, 6380)} 2`,
    }),
  })),
  pair('replicaof names the wrong port', 'wrongAddress', (plant) => ({
    files: sentinelInCompose({ servers: 2, server: OPEN, replicaof: `${serverIp(1)} ${plant(6379, 6380)}` }),
    hosts: TWO_HOSTS_AND_A_WITNESS,
  })),
  pair('cluster nodes announce a bus port that they do not listen on', 'wrongAddress', (plant) => ({
    files: clusterInCompose({ server: [...OPEN, `cluster-announce-bus-port ${plant(16379, 16380)}`] }),
  })),
  pair(
    'the master is bound to loopback',
    'boundToLoopback',
    (plant) => ({
      files: sentinelInCompose({
        server: (number) => [...OPEN, number === 1 ? plant('bind * -::*', 'bind 127.0.0.1 -::1') : ''],
      }),
      hosts: THREE_HOSTS,
    }),
    ALL_LOCAL,
  ),
  pair(
    'protected mode is on and there is no password',
    'protectedMode',
    (plant) => ({
      files: sentinelOnHosts({ servers: 2, server: plant(OPEN, []) }),
    }),
    ALL_LOCAL,
  ),
  pair(
    'the sentinels are on another network',
    'separateNetworks',
    (plant) => ({
      files: sentinelInCompose({
        server: OPEN,
        sentinelService: (number) => ({
          networks: { monitoring: {}, ...plant({ backend: { ipv4_address: sentinelIp(number) } }, {}) },
        }),
      }),
    }),
    ALL_LOCAL,
  ),
  pair(
    'the sentinels watch a name without resolve-hostnames',
    'exitsAtStart',
    (plant) => ({
      files: sentinelInCompose({
        server: OPEN,
        replicaof: 'redis-1 6379',
        monitor: 'mymaster redis-1 6379 2',
        sentinel: plant(['sentinel resolve-hostnames yes'], []),
      }),
      nameMissDelay: '0ms',
    }),
    NO_NAMES,
  ),
  pair(
    'the sentinels watch a name through a slow resolver',
    'tilt',
    (plant) => ({
      files: sentinelInCompose({
        engine: 'redis-8.8',
        server: OPEN,
        monitor: `mymaster ${plant(serverIp(1), 'redis-1')} 6379 2`,
        sentinel: ['sentinel resolve-hostnames yes'],
      }),
      nameMissDelay: '4s',
    }),
    NO_NAMES,
  ),
];

const FILES = [
  pair("the sentinels' configs are mounted read-only", 'readOnlyConfig', (plant) => ({
    files: sentinelInCompose({
      server: OPEN,
      sentinelService: (number) => ({
        volumes: [`./sentinel-${number}:${CONFIG_FOLDER}${plant('', ':ro')}`],
      }),
    }),
  })),
  pair('a script runs Sentinel on its template and not on the copy', 'readOnlyConfig', (plant) => ({
    files: sentinelInCompose({
      engine: 'valkey-9.1',
      server: OPEN,
      sentinelService: (number) => ({
        command: [
          'sh',
          '-c',
          `[ -f /data/sentinel.conf ] || cat ${CONFIG_FOLDER}/sentinel.conf > /data/sentinel.conf; ` +
            `exec valkey-sentinel ${plant('/data', CONFIG_FOLDER)}/sentinel.conf`,
        ],
        volumes: [`./sentinel-${number}:${CONFIG_FOLDER}:ro`, `sentinel-${number}-data:/data`],
      }),
    }),
  })),
  pair('the data is on a tmpfs', 'volatileData', (plant) => ({
    files: sentinelInCompose({
      engine: 'redis-8.8',
      server: [...OPEN, 'appendfsync always'],
      serverService: (number) =>
        plant({}, { volumes: [`./redis-${number}:${CONFIG_FOLDER}`], tmpfs: ['/data'] }),
    }),
  })),
  pair('a master that saves nothing is restarted at once', 'emptyRestart', (plant) => ({
    files: sentinelInCompose({ server: OPEN, persistence: ['save ""', `appendonly ${plant('yes', 'no')}`] }),
    hosts: THREE_HOSTS,
  })),
  pair(
    "Bitnami's cluster has its AOF turned off",
    'emptyRestart',
    (plant) => ({
      files: bitnamiCluster({ REDIS_AOF_ENABLED: plant('yes', 'no') }),
    }),
    NO_IMAGE,
  ),
  pair('a cluster keeps nodes.conf on a tmpfs', ['volatileData', 'lostIdentity'], (plant) => ({
    files: clusterInCompose({
      serverService: plant({}, { volumes: undefined, tmpfs: '/data' }),
      server: OPEN,
    }),
  })),
  pair('replicaof is a flag', 'demotedAtRestart', (plant) => ({
    files: sentinelInCompose({
      servers: 2,
      server: OPEN,
      replicaof: plant(undefined, ''),
      flags: (number) => (number === 2 ? plant([], [`--replicaof ${serverIp(1)} 6379`]) : []),
    }),
  })),
  pair("the servers' configs are mounted read-only", 'demotedAtRestart', (plant) => ({
    files: sentinelInCompose({
      engine: 'valkey-9.1',
      servers: 2,
      server: OPEN,
      serverService: (number) => ({
        volumes: [`./redis-${number}:${CONFIG_FOLDER}${plant('', ':ro')}`, `redis-${number}-data:/data`],
      }),
    }),
  })),
  pair('the replicas are older than their master', 'versionMismatch', (plant) => ({
    files: sentinelInCompose({
      engine: (number) => (number === 1 ? 'redis-8.8' : plant('redis-8.8', 'redis-7.2')),
      server: OPEN,
    }),
  })),
];

const ELECTIONS = [
  pair('every replica has priority 0', 'priorityZero', (plant) => ({
    files: sentinelOnHosts({
      server: (number) => [...OPEN, `replica-priority ${number === 1 ? 100 : plant(10 * number, 0)}`],
    }),
  })),
  pair('the quorum needs every sentinel', 'quorum', (plant) => ({
    files: sentinelOnHosts({
      sentinels: 5,
      server: OPEN,
      monitor: `sessions ${hostIp(1)} 6379 ${plant(3, 5)}`,
    }),
  })),
  pair(
    "Bitnami's quorum is more than there are sentinels",
    'quorum',
    (plant) => ({
      files: sentinelInCompose({
        server: OPEN,
        sentinelService: bitnamiSentinel({ REDIS_SENTINEL_QUORUM: plant('2', '4') }),
      }),
      hosts: THREE_HOSTS,
    }),
    NO_IMAGE,
  ),
  pair('one sentinel knows the master by another name', 'masterNamesDiffer', (plant) => ({
    files: sentinelOnHosts({
      server: OPEN,
      monitor: (number) => `${number === 3 ? plant('cache', 'mymaster') : 'cache'} ${hostIp(1)} 6379 2`,
    }),
  })),
  pair('there are only two sentinels', 'majority', (plant) => ({
    files: sentinelOnHosts({ sentinels: plant(3, 2), server: OPEN, monitor: `mymaster ${hostIp(1)} 6379 1` }),
  })),
  pair('the master has no replica', 'noReplica', (plant) => ({
    files: sentinelInCompose({
      engine: 'redis-8.8',
      servers: plant(2, 1),
      server: LOCKED,
      sentinel: [AUTH_PASS],
    }),
  })),
  pair('min-replicas-to-write needs every replica', 'minReplicas', (plant) => ({
    files: sentinelOnHosts({ server: [...OPEN, `min-replicas-to-write ${plant(1, 2)}`] }),
  })),
  pair("a cluster's replicas may not fail over", 'noFailoverSetting', (plant) => ({
    files: clusterInCompose({
      engine: 'valkey-9.1',
      server: [...OPEN, `cluster-replica-no-failover ${plant('no', 'yes')}`],
    }),
  })),
  pair("one of a cluster's masters has no replica", 'noReplica', (plant) => ({
    files: clusterOnHosts({ replicasOf: plant([2, 3, 1], [2, 3]), server: LOCKED }),
  })),
  pair(
    "Bitnami's cluster is created without replicas",
    'noReplica',
    (plant) => ({
      files: bitnamiCluster({ REDIS_CLUSTER_REPLICAS: plant('1', '0') }),
    }),
    NO_IMAGE,
  ),
  pair('a cluster has only two masters', 'majority', (plant) => ({
    files: clusterOnHosts({ masters: plant(3, 2), server: OPEN }),
  })),
  pair("some of a cluster's slots have no master", 'unassignedSlots', (plant) => ({
    files: clusterOnHosts({ masters: 4, firstSlot: plant(0, 100), server: OPEN }),
  })),
];

const PLACEMENT_AND_LIMITS = [
  pair('the master and its only replica share a host', 'colocated', (plant) => ({
    files: sentinelInCompose({ engine: 'valkey-9.1', servers: 2, server: LOCKED, sentinel: [AUTH_PASS] }),
    hosts: plant(TWO_HOSTS_AND_A_WITNESS, {
      ...TWO_HOSTS_AND_A_WITNESS,
      a: ['redis-1', 'redis-2', 'sentinel-1'],
      b: ['sentinel-2'],
    }),
  })),
  pair("two of three sentinels are in the master's zone", 'colocated', (plant) => ({
    files: sentinelInCompose({ engine: 'redis-8.8', server: [...OPEN, 'repl-backlog-size 16mb'] }),
    hosts: THREE_HOSTS,
    zones: { a: 'east', b: plant('north', 'east'), c: 'west' },
  })),
  pair("two of a cluster's three masters share a host", 'colocated', (plant) => ({
    files: clusterInCompose({ server: LOCKED, creation: `-a ${PASSWORD}` }),
    hosts: {
      a: plant(['redis-1'], ['redis-1', 'redis-2']),
      b: plant(['redis-2'], []),
      c: ['redis-3'],
      d: ['redis-4', 'redis-5', 'redis-6'],
    },
  })),
  pair('the sentinels wait longer than the outage may last', 'slowDetection', (plant) => ({
    files: sentinelOnHosts({ server: LOCKED, sentinel: [AUTH_PASS], downAfterMs: plant(2000, 60_000) }),
    maxOutageMs: 30_000,
  })),
  pair(
    'a master that is cut off goes on taking writes',
    'splitBrain',
    (plant) => ({
      files: sentinelOnHosts({
        server: [...OPEN, 'min-replicas-max-lag 2', plant('min-replicas-to-write 1', '')],
        downAfterMs: 10_000,
      }),
      maxLostWrites: 60,
    }),
    'loopback cannot be cut',
  ),
];

const COPIES_AND_SCRIPTS = [
  pair('sentinel.conf was copied with its myid in it', 'sharedId', (plant) => ({
    files: sentinelOnHosts({
      server: OPEN,
      sentinel: (number) => [`sentinel myid ${`${plant(number, 1)}f`.repeat(20)}`],
    }),
  })),
  pair("the master was given the replicas' config", 'wrongAddress', (plant) => ({
    files: sentinelInCompose({
      server: (number) => [
        ...OPEN,
        'replica-announced no',
        number === 1 ? plant('', `replicaof ${serverIp(1)} 6379`) : '',
      ],
    }),
  })),
  pair('the sentinels watch a replica', 'wrongAddress', (plant) => ({
    files: sentinelOnHosts({ server: OPEN, monitor: `jobs ${hostIp(plant(1, 2))} 6379 2` }),
  })),
  pair(
    'replicaof is in an included file, which CONFIG REWRITE leaves alone',
    'demotedAtRestart',
    (plant) => ({
      files: {
        ...sentinelOnHosts({
          servers: 2,
          replicaof: plant(undefined, ''),
          server: (number) => (number === 2 ? ['include local.conf'] : OPEN),
        }),
        'db2/local.conf': `protected-mode no\n${plant('', `replicaof ${hostIp(1)} 6379\n`)}`,
      },
    }),
  ),
  pair('a script copies redis.conf afresh at every start', 'demotedAtRestart', (plant) => ({
    files: sentinelInCompose({
      servers: 2,
      server: OPEN,
      serverService: {
        command: [
          'sh',
          '-c',
          `cp ${plant('-n ', '')}${CONFIG_FOLDER}/redis.conf /data/redis.conf; exec redis-server /data/redis.conf`,
        ],
      },
    }),
  })),
  pair(
    'redis.conf is mounted as a single file, which Redis cannot replace',
    'demotedAtRestart',
    (plant) => ({
      files: sentinelInCompose({
        engine: 'redis-8.8',
        servers: 2,
        server: OPEN,
        serverService: (number) => {
          const file = plant('', '/redis.conf');
          return {
            volumes: [`./redis-${number}${file}:${CONFIG_FOLDER}${file}`, `redis-${number}-data:/data`],
          };
        },
      }),
    }),
    NO_CONTAINER,
  ),
  pair(
    'a config from a plain host says daemonize yes',
    'exitsAtStart',
    (plant) => ({
      files: sentinelInCompose({ server: [...OPEN, `daemonize ${plant('no', 'yes')}`] }),
    }),
    NO_CONTAINER,
  ),
  pair("a cluster's nodes share one volume", 'exitsAtStart', (plant) => ({
    files: clusterInCompose({
      engine: 'redis-8.8',
      server: OPEN,
      serverService: plant({}, { volumes: ['cluster-data:/data'] }),
    }),
  })),
  pair('the replica is behind a profile that nobody chooses', 'noReplica', (plant) => ({
    files: sentinelInCompose({
      servers: 2,
      server: [...OPEN, 'maxmemory-policy allkeys-lru'],
      serverService: (number) => (number === 2 ? plant({}, { profiles: ['ha'] }) : {}),
    }),
  })),
  pair('maxmemory lacks its unit', 'outOfMemory', (plant) => ({
    files: sentinelOnHosts({ server: [...OPEN, `maxmemory 512${plant('mb', '')}`] }),
  })),
  pair("the sentinels have their user's password and no auth-user", 'passwordMismatch', (plant) => ({
    files: sentinelInCompose({
      server: [...LOCKED, 'user watcher on >tall-tower-7 allchannels +@all'],
      sentinel: plant(AS_WATCHER, AS_WATCHER.slice(1)),
    }),
  })),
];

export const PAIRS = [
  ...PASSWORDS,
  ...RIGHTS,
  ...ADDRESSES,
  ...FILES,
  ...ELECTIONS,
  ...PLACEMENT_AND_LIMITS,
  ...COPIES_AND_SCRIPTS,
];

/** These work if the hosts forward the announced port, and plain config files do not say whether they do. */
export const UNDECIDABLE = [
  pair('sentinels on plain hosts announce another port', 'wrongAddress', (plant) => ({
    files: sentinelOnHosts({ server: OPEN, sentinel: [`sentinel announce-port ${plant(26379, 26380)}`] }),
  })),
  pair('cluster nodes on plain hosts announce another bus port', 'wrongAddress', (plant) => ({
    files: clusterOnHosts({ server: [...OPEN, `cluster-announce-bus-port ${plant(16379, 16380)}`] }),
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
