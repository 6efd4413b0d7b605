version: 1
title: Two forced failovers in one epoch are never reconciled
topology:
  mode: sentinel
  sentinels: 2
  config: { repl-diskless-sync-delay: 0 }
  nodes:
    r1: { config: { replica-priority: 10 } }
steps:
  - { at: 0.5s, stop: s2 }
  - { at: 1s, run: SENTINEL FAILOVER mymaster, node: s1 }
  - { at: 5s, stop: s1 }
  - { at: 5s, run: CONFIG SET replica-priority 1, node: r2 }
  - { at: 6s, restart: s2 }
  - { at: 7s, run: SENTINEL FAILOVER mymaster, node: s2 }
  - { at: 11s, restart: s1 }
  - { at: 20s, run: SENTINEL get-master-addr-by-name mymaster, node: s1 }
  - { at: 20s, run: SENTINEL get-master-addr-by-name mymaster, node: s2 }
until: 21s
expect:
  - { reply: SENTINEL get, node: s1, contains: 10.0.0.2 }
  - { reply: SENTINEL get, node: s2, contains: 10.0.0.3 }
