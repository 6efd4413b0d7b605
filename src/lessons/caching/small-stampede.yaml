# Everyone wants item 1, which takes the database half a second to build.
version: 1
title: Cache stampede
topology: { mode: standalone }
app:
  items: 1
  ttl: 60m
  timeout: 3s
  database: { cores: 150, connections: 150, hotQuery: 500ms }
  traffic:
    visitors: { rate: 16, hot: 1 }
variants:
  - { name: mutex, app: { remedies: { mutex: { wait: 100ms } } } }
  - { name: localMutex, app: { remedies: { localMutex: true } } }
  - { name: logicalExpiry, app: { remedies: { logicalExpiry: true } } }
  - { name: neverExpire, app: { remedies: { neverExpire: true } } }
  - { name: refreshAhead, app: { remedies: { refreshAhead: { every: 1s, within: 1.9s } } } }
  - { name: earlyRefresh, app: { remedies: { earlyRefresh: true } } }
  - { name: degrade, app: { remedies: { degrade: { rebuilds: 1 } } } }
