version: 1
title: A master that comes back wiped is never marked as failed
topology:
  mode: cluster
  config: { cluster-node-timeout: 1000, repl-diskless-sync-delay: 0 }
steps:
  - { at: 1s, restart: m1, wipe: true }
  - { at: 13s, run: GET b, node: m2 }
until: 14s
expect:
  - { noLog: as failing }
  - { reply: GET b, contains: 'MOVED 3300 :0' }
