version: 1
title: A run with faults and commands
seed: 7
topology:
  mode: sentinel
  cpu: 20
  config:
    appendonly: yes
    maxmemory: 2mb
    maxmemory-policy: allkeys-lfu
  sentinelConfig:
    down-after-milliseconds: 3000
  nodes:
    r2: { host: b, autoRestart: 1s }
network:
  latency: 0.3ms
load:
  - { name: shop, rate: 300, zipf: 1.1, ttl: 4s }
steps:
  - { at: 1.2345s, run: GEOADD places 13.361389 38.115556 "\xe5\xb7\xb4\xe5\x8b\x92\xe8\x8e\xab" 15.087269 37.502669 Catania, node: m1, client: api, timeout: 60s }
  - { at: 1.236029328s, run: GEODIST places "\xe5\xb7\xb4\xe5\x8b\x92\xe8\x8e\xab" Catania, node: m1, client: api, timeout: 60s }
  - { at: 1.236804793s, run: "EVAL \"return redis.call('INCRBYFLOAT', KEYS[1], math.sin(1) ^ 0.3)\" 1 sum", node: m1, client: console }
  - { at: 1.736804793s, cut: [ [ m1, shop ], [ r1, b, s1, s2, s3 ] ] }
  - { at: 8.736804793s, heal: all }
  - { at: 8.736804793s, kill: r2 }
  - { at: 8.736804793s, hotKey: sum, rate: 500 }
  - { at: 10.736804793s, shiftClock: s1, by: -3600s }
  - { at: 10.736804793s, slow: r1, latency: 5ms, bandwidth: 4194304 }
show:
  at: 28.736804793s
  view: replication
  selected: m1
