version: 1
topology: { mode: standalone }
app:
  items: 2000
  ttl: 5m
  warm: false
  database: { cores: 4 }
  traffic:
    visitors: { rate: 400, zipf: 1.2 }
steps:
  - { at: 6s, traffic: visitors, shift: 1000 }
until: 9s
variants:
  - name: warmUp
    app: { warm: true }
    expect: [{ figure: cacheMisses, is: 0 }]
  - name: topN
    app: { remedies: { topN: { count: 100, every: 5s } } }
    expect:
      - { figure: cacheHitRatio, after: 5.2s, before: 6s, atLeast: 60% }
      - { figure: cacheHitRatio, after: 7s, atMost: 10% }
expect:
  - { figure: cacheHitRatio, after: 7s, atLeast: 70% }
lesson:
  title: { en: Filling a cache, zh: 缓存如何填充 }
  summary:
    en: On a miss, by warming up, or with a top-N job.
    zh: 未命中时回填、缓存预热，或者定时加载 Top N。
  captions:
    - view: cache
      rival: warmUp
      say:
        en: The app asks Redis first. On a miss it asks the database, and stores the answer. This cache starts empty. Below it runs one that was warmed up.
        zh: 应用先查 Redis，未命中再查数据库并把结果写入缓存。这个缓存一开始是空的，下面那个则事先做了缓存预热。
    - at: 3s
      say:
        en: The cold cache has sent some {queries} queries to the database, most of them early on. The warm one has sent none, but holds every item, wanted or not.
        zh: 冷缓存已经向数据库发了约 {queries} 次查询，越早越密集。预热过的缓存一次也没有，代价是不管有没有人要，每个商品都占着内存。
    - at: 5.8s
      rival: topN
      say:
        en: 'A third way: a job caches the 100 most viewed items every 5 s, and misses fill nothing. Now other items suddenly become popular. Which adapts sooner?'
        zh: 第三种办法：定时任务每 5 秒缓存访问最多的 100 个商品，未命中时不回填。现在另一批商品突然火了，哪种方式适应得更快？
      ask:
        choices:
          - { en: Filling on a miss, zh: 未命中时回填 }
          - { en: The top-N job, zh: Top N 定时任务 }
        answer: 1
    - at: 9s
      values: { lately: { figure: cacheHitRatio, after: 7s } }
      say:
        en: Filling on a miss is back at {lately} hits. The job still serves the old favourites, and nearly every request reaches the database until it runs again.
        zh: 未命中时回填的命中率已回到 {lately}。定时任务还守着过气的热点，在它下次运行之前，几乎每个请求都会打到数据库。
