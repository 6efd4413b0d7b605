# A supervisor restarts a master that keeps no files, sooner than any sentinel suspects it. Its
# replicas copy its empty dataset. After redis/redis#1297.
version: 1
title: A quick restart empties everything
topology:
  mode: sentinel
  config: { save: '', appendonly: no }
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
  - { figure: keys, of: r1, before: 3s, atLeast: 400 }
  - { log: +reboot master }
  - { noLog: +sdown }
  - { master: m1 }
  - { figure: keys, is: 0 }
  - { figure: lostWrites, atLeast: 400 }
