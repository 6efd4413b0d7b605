# From 1 s a bot asks for the same 50 ids that do not exist, and from 3 s for a new one each time.
version: 1
title: Penetration
topology: { mode: standalone }
app:
  items: 2000
  ttl: 5m
  database: { queue: 3000 }
  traffic:
    visitors: { rate: 300, zipf: 0.7 }
steps:
  - { at: 1s, traffic: bot, rate: 1500, absent: 1, absentIds: 50, malformed: 0.2, callers: 4 }
  - { at: 3s, traffic: bot, absentIds: 1000000000 }
until: 6s
expect:
  - { figure: queries, after: 2s, before: 3s, atLeast: 1350 }
variants:
  - name: cacheNull
    app: { remedies: { cacheNull: true } }
    expect:
      - { figure: queries, after: 2s, before: 3s, is: 0 }
      - { figure: queries, after: 3s, before: 4s, atLeast: 1350 }
  # Theory says (1 - e^(-hashes / bitsPerId))^hashes. The bounds are three standard deviations of 4,500 ids.
  - name: bloom
    app: { remedies: { bloom: { bitsPerId: 10, hashes: 7 } } }
    expect:
      [{ figure: falsePositiveRate, after: 3s, atLeast: 0.41%, atMost: 1.23% }, { figure: errors, is: 0 }]
  - name: bloomOfOneHash
    app: { remedies: { bloom: { bitsPerId: 10, hashes: 1 } } }
    expect:
      [{ figure: falsePositiveRate, after: 3s, atLeast: 8.2%, atMost: 10.8% }, { figure: errors, is: 0 }]
  - name: allowList
    app: { remedies: { allowList: true } }
    expect: [{ figure: queries, is: 0 }, { figure: errors, is: 0 }]
  - name: validate
    app: { remedies: { validate: true } }
    expect: [{ figure: queries, after: 1s, before: 2s, atLeast: 1080, atMost: 1320 }]
  - name: blockList
    app: { remedies: { blockList: true } }
    expect: [{ log: Blocked bot, is: 4 }, { figure: queries, after: 2s, is: 0 }]
