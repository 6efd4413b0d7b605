version: 1
title: A sentinel wins epoch 1 with a vote of epoch 2
topology:
  mode: sentinel
  masters: 2
  replicas: 1
  quorum: 1
  config: { repl-diskless-sync-delay: 0 }
  sentinelConfig: { down-after-milliseconds: 1000 }
  nodes:
    s2: { config: { down-after-milliseconds: 60000 } }
steps:
  - { at: 0.5s, stop: s2 }
  - { at: 0.5s, stop: s3 }
  - { at: 1s, kill: m1 }
  - { at: 4s, run: SENTINEL FAILOVER mymaster2, node: s1 }
  - { at: 6s, restart: s2 }
  - { at: 12s, run: SENTINEL MASTER mymaster, node: s1 }
until: 13s
expect:
  - { log: [+try-failover master mymaster, +new-epoch 2, '+elected-leader master mymaster '], node: s1 }
  - { reply: SENTINEL MASTER, contains: "config-epoch\n1" }
