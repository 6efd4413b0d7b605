# The twin of big-hot-key, scaled down likewise: the same reads of a small value.
version: 1
title: A small hot key
topology:
  mode: cluster
  masters: 6
  replicas: 0
  cpu: 200
load:
  - { name: editor, rate: 5, key: banner, writes: 1, valueSize: 200 }
  - { name: shop, rate: 40 }
steps:
  - { at: 2s, hotKey: banner, rate: 300 }
until: 5s
expect:
  - { figure: cpu, of: m6, after: 3s, atMost: 75% }
  - { figure: latency, of: hot1, after: 3s, atMost: 20ms }
