# The twin of slow-flush, scaled down likewise: another thread frees the keys.
version: 1
title: FLUSHALL ASYNC keeps the thread free
topology:
  mode: sentinel
  config: { save: '' }
  sentinelConfig: { down-after-milliseconds: 1000 }
steps:
  - { at: 0, run: DEBUG POPULATE 8000, node: m1 }
  - { at: 0, run: DEBUG POPULATE 8000, node: r1 }
  - { at: 0, run: DEBUG POPULATE 8000, node: r2 }
  - { at: 1s, slow: m1, cpu: 250 }
  - { at: 1s, run: FLUSHALL ASYNC, node: m1 }
  - { at: 1.1s, unslow: m1 }
until: 30s
expect:
  - { noLog: +sdown }
  - { master: m1 }
  - { figure: keys, is: 0 }
