# Three hosts hold a master and another's replica each. One failover quietly puts two masters on
# host b. When b is lost, one master of three is no majority. After redis/redis#6771.
version: 1
title: Two masters on one host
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
  - { at: 16s, powerOff: b }
  - { at: 25s, run: CLUSTER NODES, node: m3 }
  - { at: 25s, run: GET foo, node: m3 }
until: 26s
expect:
  - { log: Failover election won, node: r1, before: 8s }
  - { noLog: as failing, after: 16s }
  - { reply: CLUSTER NODES, contains: 'master,fail?' }
  - { reply: GET foo, contains: CLUSTERDOWN }
