# All 1,000 items are cached, and a few of them get most of the visits. The database answers 1,000 queries a second.
version: 1
title: Cache penetration
topology: { mode: standalone }
app:
  items: 1000
  ttl: 600m
  database: { queue: 3000 }
  traffic:
    visitors: { rate: 4, zipf: 1.4 }
variants:
  - { name: cacheNull, app: { remedies: { cacheNull: true } } }
  - { name: bloom, app: { remedies: { bloom: true } } }
  - { name: bloomOfOneHash, app: { remedies: { bloom: { hashes: 1 } } } }
  - { name: allowList, app: { remedies: { allowList: true } } }
  - { name: validate, app: { remedies: { validate: true } } }
  - { name: blockList, app: { remedies: { blockList: { misses: 5 } } } }
