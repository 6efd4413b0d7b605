# A popular value is invalidated. Every caller rebuilds it, the queries slow each other past the timeout,
# so none fills the cache, and callers try again. The overload outlives its cause, and a restart of the
# database, until traffic is shed. After Facebook's outage of September 2010, which was not Redis.
version: 1
title: Retry storm
topology: { mode: standalone }
app:
  items: 100
  ttl: 5m
  retries: 2
  database: { cores: 4, hotQuery: 200ms }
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
  - { figure: errors, before: 2s, is: 0 }
  - { figure: ok, after: 2.1s, before: 12s, is: 0 }
  - { figure: queries, after: 11s, before: 12s, atLeast: 1000 }
  - { figure: cacheHitRatio, after: 18s, is: 100% }
  - { figure: errors, after: 18s, is: 0 }
