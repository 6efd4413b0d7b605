import { clusterInCompose, PASSWORD, sentinelInCompose, sentinelOnHosts } from '../builders.ts';
import { pair } from './pair.ts';
import { AUTH_PASS, LOCKED, OPEN, THREE_HOSTS, TWO_HOSTS_AND_A_WITNESS } from './settings.ts';

export const PLACEMENT_AND_LIMITS = [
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
  pair('maxmemory lacks its unit', 'outOfMemory', (plant) => ({
    files: sentinelOnHosts({ server: [...OPEN, `maxmemory 512${plant('mb', '')}`] }),
  })),
];
