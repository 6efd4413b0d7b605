# FLUSHALL holds the only thread for longer than down-after. A healthy master is replaced by a replica
# that has not seen the flush, and the data comes back. After redis/redis#2902.
# Scaled down from 2 million keys: there are 8,000, and work costs 250 times as much.
# Each server makes its own copy of them, since DEBUG POPULATE is not replicated.
version: 1
title: A long FLUSHALL undoes itself
topology:
  mode: sentinel
  config: { save: '' }
  sentinelConfig: { down-after-milliseconds: 1000 }
steps:
  - { at: 0, run: DEBUG POPULATE 8000, node: m1 }
  - { at: 0, run: DEBUG POPULATE 8000, node: r1 }
  - { at: 0, run: DEBUG POPULATE 8000, node: r2 }
  - { at: 1s, slow: m1, cpu: 250 }
  - { at: 1s, run: FLUSHALL SYNC, node: m1 }
  - { at: 1.1s, unslow: m1 }
until: 30s
expect:
  - { reply: FLUSHALL, is: OK }
  - { log: [+odown, +switch-master, +convert-to-slave] }
  - { master: [r1, r2] }
  - { figure: keys, of: m1, is: 8000 }
  - { figure: lostWrites, is: 1 }
