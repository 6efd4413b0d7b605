# The twin of stalled-disk: Redis leaves syncing to the kernel, at the price of what a power cut would lose.
version: 1
title: Without fsync the stall goes unnoticed
topology:
  mode: sentinel
  config: { appendonly: yes, appendfsync: no }
  sentinelConfig: { down-after-milliseconds: 2000 }
load:
  - { name: shop, rate: 20, writes: 0.5, refresh: never }
steps:
  - { at: 1s, slow: m1, fsync: 10s }
  - { at: 9s, unslow: m1 }
until: 35s
expect:
  - { noLog: +sdown }
  - { master: m1 }
  - { figure: errors, is: 0 }
