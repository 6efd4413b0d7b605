version: 1
title: A replica of a replica stays one
# Under faults, a late ping from before a failover leads here. These commands do so on one machine.
# The ids are those of r2 and m1 under seed 1.
topology:
  mode: cluster
  config: { cluster-node-timeout: 1000, repl-diskless-sync-delay: 0, cluster-allow-replica-migration: no }
steps:
  - { at: 1s, run: CLUSTER RESET SOFT, node: r2 }
  - { at: 1.1s, run: CLUSTER MEET 10.0.0.1 6379, node: r2 }
  - { at: 5s, run: CLUSTER REPLICATE 4604ea8fbc0106d400e0b6b58968e2551592f472, node: r1 }
  - { at: 7s, run: CLUSTER REPLICATE 3a67856475c491b0c3889ce188e6fe104f3eb3b0, node: r2 }
  - { at: 17s, run: CLUSTER NODES, node: r1 }
until: 18s
expect:
  - { noLog: sub-replica }
  - { reply: CLUSTER NODES, contains: 'myself,slave 4604ea8fbc0106d400e0b6b58968e2551592f472' }
  - { reply: CLUSTER NODES, contains: ' slave 3a67856475c491b0c3889ce188e6fe104f3eb3b0' }
