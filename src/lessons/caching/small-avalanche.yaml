# Twelve items get 120 requests a second, in front of a database that answers 20.
version: 1
title: Cache avalanche
topology: { mode: standalone }
app:
  items: 12
  ttl: 10m
  timeout: 3s
  database: { cores: 1, connections: 1, query: 50ms, queue: 36, autoRestart: 2s }
  traffic:
    visitors: { rate: 120 }
variants:
  # Up to 6 s more, so that the whole slope fits in the picture.
  - { name: jitter, app: { remedies: { jitter: { spread: 0.01 } } } }
  - { name: rateLimit, app: { remedies: { rateLimit: { rate: 15 } } } }
  - { name: breaker, app: { remedies: { breaker: { failures: 1, slow: 120ms, rest: 1s } } } }
  - { name: localCache, app: { remedies: { localCache: { ttl: 10m } } } }
  - name: failover
    topology: { mode: sentinel, sentinelConfig: { down-after-milliseconds: 500 } }
