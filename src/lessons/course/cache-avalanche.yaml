# A quarter of the Shop: 1,500 requests a second, and a database that can take 250.
version: 1
topology: { mode: standalone }
app:
  items: 5000
  ttl: 60s
  age: 59s
  database: { cores: 2, connections: 25, queue: 2000 }
  traffic:
    visitors: { rate: 1500, zipf: 0.7 }
until: 9s
variants:
  - name: jitter
    app: { remedies: { jitter: true } }
    expect: [{ figure: errors, is: 0 }]
  - name: rateLimit
    app: { remedies: { rateLimit: { rate: 200 } } }
    expect: [{ figure: collapses, is: 0 }]
  - name: breaker
    app: { remedies: { breaker: true } }
    expect: [{ figure: collapses, is: 0 }]
expect:
  - { figure: collapses, atLeast: 2 }
lesson:
  title: { en: Cache avalanche, zh: 缓存雪崩 }
  summary:
    en: Many keys expire together, and the outage outlives its cause.
    zh: 大量键同时过期，故障比起因持续得更久。
  captions:
    - view: avalanche
      rival: jitter
      say:
        en: The shop takes 1,500 requests a second, and its database can answer 250. All 5,000 items were cached at one moment with one TTL, which ends in a second.
        zh: 商城每秒有 1,500 个请求，数据库每秒只能处理 250 个。5,000 个商品是同一时刻、用同一个 TTL 写入缓存的，一秒后就会到期。
    - when: { figure: collapses, atLeast: 1 }
      say:
        en: Everything missed at once, callers timed out and retried, and the database has died under its queue. It restarts in 3 s. Is that the end of it?
        zh: 所有请求同时未命中，调用方超时后又重试，数据库被积压的查询压垮了。它 3 秒后重启，事情就此结束了吗？
      ask:
        choices:
          - { en: 'Yes', zh: 结束了 }
          - { en: It is knocked down again, zh: 它会再次被压垮 }
        answer: 2
    - when: { figure: collapses, atLeast: 2 }
      say:
        en: The cache is still nearly empty, so the overload has outlived its cause. The run beside it added a random share to each TTL, and never noticed.
        zh: 缓存仍然几乎是空的，所以起因早已过去，过载却还在继续。旁边那组给每个 TTL 加了随机值，完全没受影响。
    - rival: rateLimit
      say:
        en: 'Jitter is no help if Redis itself is lost. A rate limit is: it turns some callers away, so that the database lives and the cache refills.'
        zh: 如果 Redis 本身宕机，随机 TTL 就没用了。限流有用：它拒绝一部分请求，让数据库活下来，缓存得以慢慢回填。
    - rival: breaker
      say:
        en: A circuit breaker stops asking while the database is slow. Add a local cache in front, failover for Redis, and an alert on the hit ratio, which is the first thing to move.
        zh: 熔断器则在数据库变慢时暂停访问。此外还可以在前面加一层本地缓存，给 Redis 配置故障转移，并对最先变化的命中率设置告警。
