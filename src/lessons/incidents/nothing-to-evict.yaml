# volatile-lru evicts only keys with a TTL, and these have none. Writes are refused, nothing is
# evicted, and reads go on. After opencollective/opencollective-api#10005.
# Scaled down to 2 MB.
version: 1
title: Full, with nothing to evict
topology:
  mode: standalone
  config: { maxmemory: 2mb, maxmemory-policy: volatile-lru }
load:
  - { name: writer, rate: 50, writes: 1, valueSize: 8kb }
  - { name: reader, rate: 20, writes: 0 }
until: 6s
expect:
  - { error: OOM, of: writer, atLeast: 100 }
  - { figure: evicted, is: 0 }
  - { figure: errors, of: reader, is: 0 }
