# The twin of interrupted-reshard: redis-cli is left to finish the slot.
version: 1
title: A finished reshard survives the failover
topology:
  mode: cluster
  config: { cluster-node-timeout: 2000 }
steps:
  - { at: 0, run: 'MSET {06S}a 1 {06S}b 1 {06S}c 1 {06S}d 1 {06S}e 1 {06S}f 1', node: m1 }
  - { at: 0, slow: m2, latency: 50ms }
  - {
      at: 1s,
      cli: --cluster reshard m1 --cluster-from m1 --cluster-to m2 --cluster-slots 1 --cluster-pipeline 1 --cluster-yes,
    }
  - { at: 3.75s, hangUp: cli }
  - { at: 4s, run: 'MGET {06S}a {06S}b {06S}c {06S}d {06S}e {06S}f', node: m1 }
  - { at: 4s, run: CLUSTER INFO, node: m1 }
  - { at: 5s, run: CLUSTER FAILOVER, node: r1 }
  - { at: 7s, run: 'EXISTS {06S}a {06S}b {06S}c {06S}d {06S}e {06S}f', node: r1, follow: true }
  - { at: 8s, cli: --cluster fix r1 --cluster-yes }
  - { at: 12s, run: 'EXISTS {06S}a {06S}b {06S}c {06S}d {06S}e {06S}f', node: r1, follow: true }
until: 13s
expect:
  - { reply: MGET, contains: MOVED }
  - { master: r1 }
  - { reply: EXISTS, before: 8s, is: 6 }
