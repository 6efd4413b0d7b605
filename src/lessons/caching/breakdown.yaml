# One item takes 200 ms to build and is asked for 500 times a second. At 3 s its key expires.
version: 1
title: Breakdown
topology: { mode: standalone }
app:
  items: 100
  ttl: 5m
  database: { cores: 150, connections: 150, hotQuery: 200ms }
  traffic:
    visitors: { rate: 500, hot: 1 }
steps:
  - { at: 1s, expire: hot, in: 2s }
until: 3.5s
expect:
  # Rate x rebuild time is 100, give or take three standard deviations.
  - { figure: hotQueries, atLeast: 70, atMost: 130 }
variants:
  - name: mutex
    app: { remedies: { mutex: true } }
    expect:
      - { figure: hotQueries, is: 1 }
      - { figure: p99, atLeast: 100ms }
      - { figure: errors, is: 0 }
  - name: localMutex
    app: { remedies: { localMutex: true } }
    expect: [{ figure: hotQueries, is: 3 }]
  - name: logicalExpiry
    app: { remedies: { logicalExpiry: true } }
    expect:
      - { figure: hotQueries, is: 1 }
      - { figure: cacheMisses, is: 0 }
      - { figure: p99, atMost: 1ms }
      - { figure: staleAnswers, atLeast: 70, atMost: 130 }
  - name: neverExpire
    app: { remedies: { neverExpire: true } }
    expect: [{ figure: queries, is: 0 }]
  - name: refreshAhead
    app: { remedies: { refreshAhead: true } }
    expect: [{ figure: hotQueries, is: 1 }, { figure: cacheMisses, is: 0 }]
  - name: earlyRefresh
    app: { remedies: { earlyRefresh: true } }
    expect: [{ figure: hotQueries, atLeast: 1, atMost: 20 }, { figure: cacheMisses, is: 0 }]
  - name: degrade
    app: { remedies: { degrade: true } }
    expect: [{ figure: hotQueries, is: 6 }, { figure: fallbacks, atLeast: 60 }]
