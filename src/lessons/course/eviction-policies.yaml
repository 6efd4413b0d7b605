version: 1
topology:
  mode: standalone
  config: { maxmemory: 3mb, maxmemory-policy: allkeys-lru, save: '' }
app:
  servers: 1
  items: 20000
  valueSize: 4000
  ttl: 1h
  warm: false
  database: { query: 1ms }
  traffic:
    visitors: { rate: 200, zipf: 1.1 }
steps:
  - { at: 9.5s, run: DBSIZE, node: m1 }
  - { at: 10.9s, run: SETRANGE zest 7999 x, node: m1 }
  - { at: 12s, traffic: crawler, rate: 600, scan: 1 }
  - { at: 16s, traffic: crawler, rate: 0 }
until: 18s
variants:
  - { name: allkeys-lru, topology: { config: { maxmemory-policy: allkeys-lru } } }
  - name: allkeys-lfu
    topology: { config: { maxmemory-policy: allkeys-lfu } }
    expect: [{ figure: hits, after: 12s, atLeast: 1000 }]
  - name: allkeys-random
    topology: { config: { maxmemory-policy: allkeys-random } }
    expect: [{ figure: hits, after: 12s, atMost: 950 }]
  - { name: volatile-lru, topology: { config: { maxmemory-policy: volatile-lru } } }
  - { name: volatile-lfu, topology: { config: { maxmemory-policy: volatile-lfu } } }
  - { name: volatile-random, topology: { config: { maxmemory-policy: volatile-random } } }
  - { name: volatile-ttl, topology: { config: { maxmemory-policy: volatile-ttl } } }
  - { name: noeviction, topology: { config: { maxmemory-policy: noeviction } } }
expect:
  - { figure: evicted, before: 12s, atLeast: 50 }
  - { figure: hits, after: 12s, atMost: 950 }
lesson:
  title: { en: LRU is a guess, zh: LRU 只是近似 }
  summary:
    en: Samples, a pool and a small counter, against exact LRU and the optimum.
    zh: 采样、候选池和一个小计数器，对比精确 LRU 与理论最优。
  captions:
    - view: eviction
      say:
        en: This cache has room for about 500 of 20,000 items, under `allkeys-lru`. Once it is full, which key goes?
        zh: 这个缓存只放得下 20,000 个商品中的大约 500 个，策略是 `allkeys-lru`。放满之后，哪个键会被淘汰？
      ask:
        choices:
          - { en: The least recently used, zh: 最久未使用的那个 }
          - { en: An old one among a few, zh: 少数几个里较旧的那个 }
        answer: 2
    - at: 11s
      when: { figure: evicted, atLeast: 50 }
      say:
        en: Redis keeps no list of keys by age. It picks 5 at random, ranks them in a pool with the best candidates from earlier picks, and evicts the one on top.
        zh: Redis 并不维护按时间排序的链表。它随机抽 5 个键，和之前留下的候选一起在候选池里排序，再淘汰排在最前的。
    - say:
        en: Next a crawler reads thousands of items, once each. Which policy copes best?
        zh: 接下来一个爬虫会把几千个商品各读一遍，哪种策略最扛得住？
      ask:
        choices:
          - { en: LRU, zh: LRU }
          - { en: LFU, zh: LFU }
          - { en: Random, zh: 随机 }
        answer: 2
    - at: 18s
      say:
        en: 'To LRU, an item read once just now looks valuable. LFU keeps the popular ones. It does not count hits: its 8-bit counter grows by chance, ever more slowly, and decays.'
        zh: 在 LRU 看来，刚被读过一次的商品也很有价值。LFU 则留住了真正热门的。它并不是精确计数：8 位计数器按概率增长，越来越慢，还会随时间衰减。
    - view: policies
      say:
        en: '`volatile-ttl` takes the key nearest to expiry, which is like FIFO only because all TTLs here are equal. The dashed lines are ideal caches: FIFO, exact LRU, and an optimum that knows the future.'
        zh: '`volatile-ttl` 淘汰最快过期的键；只因为这里的 TTL 都相同，它才像 FIFO。虚线是几种理想缓存：FIFO、精确 LRU，以及能预知未来的理论最优。'
