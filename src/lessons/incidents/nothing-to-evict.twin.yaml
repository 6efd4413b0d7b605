# The twin of nothing-to-evict, scaled down likewise: any key may go.
version: 1
title: allkeys-lru makes room
topology:
  mode: standalone
  config: { maxmemory: 2mb, maxmemory-policy: allkeys-lru }
load:
  - { name: writer, rate: 50, writes: 1, valueSize: 8kb }
  - { name: reader, rate: 20, writes: 0 }
until: 6s
expect:
  - { figure: errors, is: 0 }
  - { figure: evicted, atLeast: 100 }
