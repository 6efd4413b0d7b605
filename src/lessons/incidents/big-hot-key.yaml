# One key with a 35 KB value takes most reads. Its master is saturated and the other five idle, so
# more shards do not help. After vipshop/hiredis-vip#38.
# Scaled down: work costs 200 times as much, so that a two-hundredth of the requests does the same.
version: 1
title: A big hot key
topology:
  mode: cluster
  masters: 6
  replicas: 0
  cpu: 200
load:
  - { name: editor, rate: 5, key: banner, writes: 1, valueSize: 35kb }
  - { name: shop, rate: 40 }
steps:
  - { at: 2s, hotKey: banner, rate: 300 }
until: 5s
expect:
  - { figure: cpu, of: m6, after: 3s, atLeast: 95% }
  - { figure: cpu, of: m1, after: 3s, atMost: 15% }
  - { figure: latency, of: hot1, after: 3s, atLeast: 100ms }
