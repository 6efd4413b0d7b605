version: 1
title: A replica that has not synced since it started does not stand
topology:
  mode: cluster
  config: { cluster-node-timeout: 1000, repl-diskless-sync-delay: 0 }
steps:
  - { at: 1s, kill: r1 }
  - { at: 1s, kill: m1 }
  - { at: 4s, restart: r1 }
  - { at: 15s, run: GET b, node: m2 }
until: 16s
expect:
  - { log: Disconnected from master for longer than allowed, node: r1 }
  - { noLog: Failover election won }
  - { reply: GET b, contains: CLUSTERDOWN }
