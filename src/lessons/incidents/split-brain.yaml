# The master and a client are cut off for 10 s. The majority promotes a replica, and the old master
# goes on taking writes until a sentinel demotes it, about 10 s after the heal. After Jepsen's
# analysis of Redis.
version: 1
title: Split brain
topology:
  mode: sentinel
  config: { min-replicas-to-write: 0, min-replicas-max-lag: 2 }
  sentinelConfig: { down-after-milliseconds: 2000 }
load:
  - { name: shop, rate: 40, writes: 1 }
steps:
  - { at: 1s, cut: [[m1, shop], [r1, r2, s1, s2, s3]] }
  - { at: 11s, heal: all }
until: 33s
expect:
  - { log: [+switch-master, +convert-to-slave] }
  - { master: [r1, r2] }
  - { figure: twoMasters, atLeast: 14s }
  - { figure: lostWrites, atLeast: 650 }
