# 6,000 requests a second, in front of a database that can answer 1,000.
version: 1
title: Shop
topology: { mode: standalone }
app:
  items: 20000
  ttl: 5m
  database: { hotQuery: 55ms }
  traffic:
    visitors: { rate: 6000, zipf: 0.7, hot: 0.1 }
    editors: { rate: 5, updates: 1 }
variants:
  - { name: jitter, app: { remedies: { jitter: true } } }
  - { name: localCache, app: { remedies: { localCache: true } } }
  - { name: rateLimit, app: { remedies: { rateLimit: true } } }
  - { name: logicalExpiry, app: { remedies: { logicalExpiry: true } } }
