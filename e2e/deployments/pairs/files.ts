import {
  bitnamiCluster,
  clusterInCompose,
  CONFIG_FOLDER,
  hostIp,
  sentinelInCompose,
  sentinelOnHosts,
  serverIp,
} from '../builders.ts';
import { NO_CONTAINER, NO_IMAGE, pair } from './pair.ts';
import { OPEN, THREE_HOSTS } from './settings.ts';

export const FILES = [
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
];
