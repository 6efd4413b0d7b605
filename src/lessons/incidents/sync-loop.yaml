# Writes pile up for a new replica while its snapshot crawls over a slow link. The pile passes the
# output buffer limit before the snapshot ends, every time. After redis/redis#2315.
# Scaled down from gigabytes, data and limit together: 3 MB of data, 1 MB/s of link, a 1 MB limit.
version: 1
title: A full sync that never ends
topology:
  mode: standalone
  spares: 1
  config:
    rdbcompression: no
    repl-diskless-sync-delay: 0
    client-output-buffer-limit: replica 1mb 0 0
load:
  - { name: shop, rate: 60, keys: 300, writes: 1, valueSize: 10kb }
steps:
  - { at: 0, run: DEBUG POPULATE 300 key 10240, node: m1 }
  - { at: 0, slow: n1, bandwidth: 1mb }
  - { at: 1s, run: REPLICAOF m1 6379, node: n1 }
until: 13s
expect:
  - { log: overcoming of output buffer limits, node: m1, atLeast: 3 }
  - { figure: fullSyncs, of: m1, atLeast: 4 }
  - { figure: keys, of: n1, is: 0 }
