# The twin of redlock-empty-restart: with an append-only file, the master returns with the lock.
version: 1
title: Redlock and a master that remembers
topology:
  mode: standalone
  masters: 5
  config: { appendonly: 'yes', appendfsync: always }
locks: { kind: redlock, workers: 2 }
steps:
  - { at: 0s, cut: [[w1], [m4, m5]] }
  - { at: 2s, restart: m3 }
until: 10s
expect:
  - { figure: overlaps, is: 0 }
  - { figure: damaged, is: 0 }
  - { figure: updates, atLeast: 2 }
