version: 1
topology: { mode: standalone }
app:
  items: 100
  ttl: 5m
  database: { cores: 128, connections: 128, hotQuery: 200ms }
  traffic:
    visitors: { rate: 500, hot: 1 }
steps:
  - { at: 0, expire: hot, in: 2s }
until: 3s
variants:
  - name: mutex
    app: { remedies: { mutex: true } }
    expect: [{ figure: hotQueries, is: 1 }, { figure: p99, atLeast: 150ms }]
  - name: localMutex
    app: { remedies: { localMutex: true } }
    expect: [{ figure: hotQueries, is: 3 }]
  - name: logicalExpiry
    app: { remedies: { logicalExpiry: true } }
    expect: [{ figure: hotQueries, is: 1 }, { figure: p99, atMost: 10ms }]
  - name: earlyRefresh
    app: { remedies: { earlyRefresh: true } }
    expect: [{ figure: cacheMisses, is: 0 }]
  - name: refreshAhead
    app: { remedies: { refreshAhead: true } }
    expect: [{ figure: cacheMisses, is: 0 }]
  - name: degrade
    app: { remedies: { degrade: true } }
    expect: [{ figure: fallbacks, atLeast: 50 }, { figure: hotQueries, atMost: 6 }]
expect:
  - { figure: hotQueries, atLeast: 80, atMost: 125 }
lesson:
  title: { en: Cache breakdown, zh: 缓存击穿 }
  summary:
    en: One hot key expires, and everyone rebuilds it at once.
    zh: 一个热点键过期，所有请求同时去重建它。
  captions:
    - view: stampede
      rival: mutex
      say:
        en: One item is read 500 times a second, and takes 200 ms to build. Its key is about to expire. How many times will it be rebuilt?
        zh: 有个商品每秒被读 500 次，重建一次要 200 毫秒。它的键马上要过期。它会被重建多少次？
      ask:
        choices:
          - { en: Once, zh: 一次 }
          - { en: Once per app server, zh: 每台应用服务器一次 }
          - { en: About a hundred times, zh: 大约一百次 }
        answer: 3
    - at: 2.2s
      say:
        en: Everyone who comes during those 200 ms misses, and starts a rebuild of their own. This is a stampede.
        zh: 那 200 毫秒内到达的每个请求都未命中，各自发起一次重建。这就是缓存击穿。
    - at: 3s
      say:
        en: That made {hotQueries} rebuilds. Beside it, a lock in Redis lets one caller rebuild, after looking once more. The others wait and retry.
        zh: 一共重建了 {hotQueries} 次。旁边那组用 Redis 互斥锁，只让一个请求在双重检查后重建，其余的等待并重试。
    - rival: localMutex
      say:
        en: 'A lock inside each process needs no Redis. It costs one rebuild per app server: three.'
        zh: 进程内的本地锁不依赖 Redis，代价是每台应用服务器各重建一次，共三次。
    - rival: logicalExpiry
      say:
        en: 'With logical expiry the key has no TTL, and its deadline is in the value. Nobody waits: callers get the old value while one rebuilds. Or never expire it, and write the cache on each update.'
        zh: 逻辑过期：键不设 TTL，把过期时间写在值里。一个请求去重建，其余直接拿旧值，谁都不用等。也可以永不过期，数据更新时同步写缓存。
    - rival: earlyRefresh
      say:
        en: Or rebuild before the end. Here each hit may do so by chance, likelier as the expiry nears. A job can do it too. If one runs every 20 minutes, for keys with under 5 left, how many does it catch?
        zh: 还可以提前重建。这里每次命中都有一定概率去重建，越接近过期概率越大。定时任务也能做到：如果每 20 分钟运行一次，刷新剩余不足 5 分钟的键，能赶上多少？
      ask:
        choices:
          - { en: All, zh: 全部 }
          - { en: A quarter, zh: 四分之一 }
        answer: 2
    - rival: refreshAhead
      say:
        en: 'A job at 12:00 refreshes keys that expire by 12:05. One that expires at 12:10 is gone before the next run at 12:20, so three keys in four are missed. Here the job looks further ahead (1.5 s) than it sleeps (0.5 s).'
        zh: 12:00 运行的任务只刷新 12:05 前过期的键。12:10 过期的键等不到 12:20 的下一次运行，所以四个键里会漏掉三个。这里的任务向前看 1.5 秒，比它 0.5 秒的间隔长。
    - rival: degrade
      say:
        en: 'The last resort is to degrade: past a few rebuilds at once, callers get the page without this item.'
        zh: 最后的手段是服务降级：同时重建的请求超过几个后，其余请求直接返回不含这个商品的页面。
