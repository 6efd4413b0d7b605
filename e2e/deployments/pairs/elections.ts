import {
  bitnamiCluster,
  bitnamiSentinel,
  clusterInCompose,
  clusterOnHosts,
  hostIp,
  sentinelInCompose,
  sentinelOnHosts,
} from '../builders.ts';
import { NO_IMAGE, pair } from './pair.ts';
import { AUTH_PASS, LOCKED, OPEN, THREE_HOSTS } from './settings.ts';

export const ELECTIONS = [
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
  pair('sentinel.conf was copied with its myid in it', 'sharedId', (plant) => ({
    files: sentinelOnHosts({
      server: OPEN,
      sentinel: (number) => [`sentinel myid ${`${plant(number, 1)}f`.repeat(20)}`],
    }),
  })),
  pair('the replica is behind a profile that nobody chooses', 'noReplica', (plant) => ({
    files: sentinelInCompose({
      servers: 2,
      server: [...OPEN, 'maxmemory-policy allkeys-lru'],
      serverService: (number) => (number === 2 ? plant({}, { profiles: ['ha'] }) : {}),
    }),
  })),
];
