# The other avalanche: at 2 s Redis is killed, and every read becomes a query.
version: 1
title: Redis dies
topology: { mode: standalone }
app:
  items: 1000
  ttl: 5m
  database: { autoRestart: 2s }
  traffic:
    visitors: { rate: 6000, zipf: 1 }
    editors: { rate: 20, updates: 1 }
steps:
  - { at: 2s, kill: m1 }
until: 5s
expect:
  - { figure: collapses, atLeast: 1 }
variants:
  - name: localCache
    app: { remedies: { localCache: true } }
    expect: [{ figure: errors, is: 0 }, { figure: staleAnswers, atLeast: 1 }]
  - name: failover
    topology: { mode: sentinel, sentinelConfig: { down-after-milliseconds: 500 } }
    expect: [{ master: [r1, r2] }, { figure: cacheHitRatio, after: 4.5s, atLeast: 90% }]
