# The twin of two-masters-one-host: the operator fails back, so each host has one master again.
version: 1
title: Failing back keeps the majority
topology:
  mode: cluster
  config: { cluster-node-timeout: 2000, repl-diskless-sync-delay: 0 }
  nodes:
    m1: { host: a }
    r3: { host: a }
    m2: { host: b }
    r1: { host: b }
    m3: { host: c }
    r2: { host: c }
steps:
  - { at: 1s, kill: m1 }
  - { at: 8s, restart: m1 }
  - { at: 13s, run: CLUSTER FAILOVER, node: m1 }
  - { at: 16s, powerOff: b }
  - { at: 25s, run: CLUSTER NODES, node: m3 }
  - { at: 25s, run: GET foo, node: m3 }
until: 26s
expect:
  - { master: m1 }
  - { master: r2 }
  - { reply: GET foo, is: null }
