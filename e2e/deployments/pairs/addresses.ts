import {
  clusterInCompose,
  clusterOnHosts,
  hostIp,
  sentinelInCompose,
  sentinelIp,
  sentinelOnHosts,
  serverIp,
} from '../builders.ts';
import { ALL_LOCAL, NO_NAMES, pair } from './pair.ts';
import { OPEN, THREE_HOSTS, TWO_HOSTS_AND_A_WITNESS } from './settings.ts';

export const ADDRESSES = [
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
