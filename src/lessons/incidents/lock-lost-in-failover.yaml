# The master grants a lock and dies before its replica has it. The promoted replica grants it
# again. After redisson/redisson#3636.
version: 1
title: A failover loses a lock
topology:
  mode: sentinel
  replicas: 2
  sentinelConfig: { down-after-milliseconds: 1000 }
locks: { kind: watchdog, workers: 2, work: 6s, wait: 0 }
steps:
  - { at: 0.4s, cut: [[m1], [r1, r2]] }
  - { at: 0.6s, kill: m1 }
until: 25s
expect:
  - { log: +switch-master }
  - { figure: overlaps, atLeast: 1 }
  - { figure: damaged, atLeast: 1 }
