# The twin of split-brain: a master that no replica has answered for 2 s refuses writes.
version: 1
title: min-replicas-to-write bounds the loss
topology:
  mode: sentinel
  config: { min-replicas-to-write: 1, min-replicas-max-lag: 2 }
  sentinelConfig: { down-after-milliseconds: 2000 }
load:
  - { name: shop, rate: 40, writes: 1 }
steps:
  - { at: 1s, cut: [[m1, shop], [r1, r2, s1, s2, s3]] }
  - { at: 11s, heal: all }
until: 33s
expect:
  - { master: [r1, r2] }
  - { error: NOREPLICAS, of: shop }
  - { figure: twoMasters, atMost: 1.5s }
  - { figure: lostWrites, atLeast: 20, atMost: 180 }
