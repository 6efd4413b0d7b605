# The master syncs its AOF every second, and its disk stalls. The main thread waits for it, the
# sentinels fail over, and a client that keeps to the old address gets READONLY. After redis/redis#10287.
version: 1
title: A stalled disk causes a failover
topology:
  mode: sentinel
  config: { appendonly: yes, appendfsync: everysec }
  sentinelConfig: { down-after-milliseconds: 2000 }
load:
  - { name: shop, rate: 20, writes: 0.5, refresh: never }
steps:
  - { at: 1s, slow: m1, fsync: 10s }
  - { at: 9s, unslow: m1 }
until: 35s
expect:
  - { log: Asynchronous AOF fsync is taking too long, node: m1 }
  - { log: [+odown, +switch-master, +convert-to-slave] }
  - { master: [r1, r2] }
  - { error: READONLY, of: shop }
