# The twin of retry-storm: in each app server, one caller rebuilds and the rest wait for it.
version: 1
title: One rebuild for each process
topology: { mode: standalone }
app:
  items: 100
  ttl: 5m
  retries: 2
  database: { cores: 4, hotQuery: 200ms }
  remedies: { localMutex: true }
  traffic:
    visitors: { rate: 400, hot: 1 }
steps:
  - { at: 2s, run: DEL item:1, node: m1 }
  - { at: 7s, restart: db }
  - { at: 12s, traffic: visitors, shed: 99% }
  - { at: 15s, restart: db }
  - { at: 18s, traffic: visitors, shed: 0% }
until: 20s
expect:
  - { figure: hotQueries, is: 3 }
  - { figure: errors, is: 0 }
