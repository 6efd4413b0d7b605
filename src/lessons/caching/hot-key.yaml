# From 1 s everyone wants item 1, which lives on one master of three and is edited a few times a second.
# Scaled down: work costs 100 times as much, so that a hundredth of the requests does the same.
version: 1
title: Hot key overload
topology: { mode: cluster, replicas: 2, cpu: 100, config: { maxmemory-policy: allkeys-lfu } }
app:
  items: 30
  valueSize: 4kb
  redisTimeout: 5s
  timeout: 5s
  # Edits write the cache, so that what follows is the load alone and not a breakdown too.
  remedies: { neverExpire: true }
  traffic:
    visitors: { rate: 30 }
    editors: { rate: 3, hot: 1, updates: 1 }
steps:
  - { at: 1s, traffic: fans, rate: 850, hot: 1 }
  - { at: 2s, cli: --hotkeys, node: m3 }
until: 4s
expect:
  # 850 reads of about 1 ms each, give or take chance.
  - { figure: cpu, of: m3, after: 2s, atLeast: 80% }
  - { figure: cpu, of: m1, after: 2s, atMost: 10% }
  - { figure: cpu, of: r3, after: 2s, atMost: 10% }
  - { figure: cacheMemory, atMost: 500kb }
  - { printed: 'keyname: "item:1"' }
variants:
  - name: localCache
    app: { remedies: { localCache: { ttl: 1s } } }
    expect:
      - { figure: cpu, of: m3, after: 2s, atMost: 10% }
      - { figure: staleAnswers, atLeast: 100 }
  - name: replicas
    app: { remedies: { replicas: true } }
    expect:
      - { figure: cpu, of: m3, after: 2s, atMost: 10% }
      - { figure: cpu, of: r3, after: 2s, atLeast: 30% }
      - { figure: cpu, of: r6, after: 2s, atLeast: 30% }
  - name: copies
    app: { remedies: { copies: true } }
    expect:
      - { figure: cpu, of: m3, after: 2s, atMost: 55% }
      - { figure: cacheMemory, atLeast: 600kb }
