# From 1 s everyone wants item 1, which lives on one master of three and is edited a few times a second.
# Scaled down: work costs 100 times as much, so that a hundredth of the requests does the same.
version: 1
title: Hot key
topology: { mode: cluster, replicas: 2, cpu: 100, config: { maxmemory-policy: allkeys-lfu } }
app:
  items: 30
  valueSize: 4kb
  ttl: 5m
  database: { query: 1ms }
  traffic:
    visitors: { rate: 30 }
steps:
  - { at: 1s, traffic: fans, rate: 850, hot: 1 }
  - { at: 1s, traffic: editors, rate: 3, hot: 1, updates: 1 }
until: 4s
expect:
  - { figure: cpu, of: m1, after: 2s, atLeast: 80% }
  - { figure: cpu, of: m2, after: 2s, atLeast: 80% }
  - { figure: cpu, of: m3, after: 2s, atLeast: 80% }
variants:
  - name: localCache
    app: { remedies: { localCache: { ttl: 1s } } }
  - name: replicas
    app: { remedies: { replicas: true } }
  - name: copies
    app: { remedies: { copies: true } }
