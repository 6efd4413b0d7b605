# The twin of empty-restart: the master comes back from its AOF.
version: 1
title: With an AOF the restart loses nothing
topology:
  mode: sentinel
  config: { save: '', appendonly: yes }
  sentinelConfig: { down-after-milliseconds: 5000 }
  nodes:
    m1: { autoRestart: 1s }
load:
  - { name: shop, rate: 250, keys: 1000000, writes: 1 }
steps:
  - { at: 2s, load: shop, rate: 0 }
  - { at: 3s, kill: m1 }
until: 14s
expect:
  - { log: +reboot master }
  - { master: m1 }
  - { figure: keys, of: r1, atLeast: 400 }
  - { figure: lostWrites, is: 0 }
