# A master's host vanishes without a word, so no redirect ever tells the client. The cluster recovers,
# and a client that never refreshes its slot map does not. After redis/lettuce#2082.
version: 1
title: The cluster recovers, the client does not
topology:
  mode: cluster
  config: { cluster-node-timeout: 2000 }
load:
  - { name: shop, rate: 30, refresh: never }
steps:
  - { at: 1s, powerOff: m1 }
until: 16s
expect:
  - { log: [Failover election won, 'Cluster state changed: ok'], before: 9s }
  - { master: r1 }
  - { error: Timed out, of: shop, after: 11s, atLeast: 25 }
