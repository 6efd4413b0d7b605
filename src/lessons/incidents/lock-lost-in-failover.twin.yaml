# The twin of lock-lost-in-failover: a worker goes on only once WAIT says that a replica has its lock.
# That closes this gap, at a price: with no replica left, nobody can work.
version: 1
title: A failover, and a lock that waits for a replica
topology:
  mode: sentinel
  replicas: 2
  sentinelConfig: { down-after-milliseconds: 1000 }
locks: { kind: watchdog, workers: 2, work: 6s, wait: 1 }
steps:
  - { at: 0.4s, cut: [[m1], [r1, r2]] }
  - { at: 0.6s, kill: m1 }
until: 25s
expect:
  - { log: +switch-master }
  - { figure: overlaps, is: 0 }
  - { figure: damaged, is: 0 }
  - { figure: updates, atLeast: 2 }
