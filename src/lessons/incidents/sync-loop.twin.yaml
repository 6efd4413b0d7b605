# The twin of sync-loop, scaled down likewise: the buffer may hold all that is written during the sync.
version: 1
title: A larger buffer lets the sync end
topology:
  mode: standalone
  spares: 1
  config:
    rdbcompression: no
    repl-diskless-sync-delay: 0
    client-output-buffer-limit: replica 64mb 0 0
load:
  - { name: shop, rate: 60, keys: 300, writes: 1, valueSize: 10kb }
steps:
  - { at: 0, run: DEBUG POPULATE 300 key 10240, node: m1 }
  - { at: 0, slow: n1, bandwidth: 1mb }
  - { at: 1s, run: REPLICAOF m1 6379, node: n1 }
until: 13s
expect:
  - { noLog: overcoming of output buffer limits }
  - { figure: fullSyncs, of: m1, is: 1 }
  - { figure: keys, of: n1, atLeast: 300 }
