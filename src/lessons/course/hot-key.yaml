# After vipshop/hiredis-vip#38. Scaled down: work costs 160 times as much.
version: 1
topology: { mode: cluster, cpu: 160, config: { maxmemory-policy: allkeys-lfu } }
app:
  items: 100
  valueSize: 4kb
  timeout: 10s
  redisTimeout: 10s
  ttl: 5m
  traffic:
    visitors: { rate: 75 }
steps:
  - { at: 1s, traffic: fans, rate: 450, hot: 1 }
  - { at: 4.1s, traffic: fans, rate: 50 }
until: 8s
variants:
  - name: localCache
    app: { remedies: { localCache: { ttl: 1s } } }
    expect: [{ figure: busiestCpu, after: 2s, before: 4s, atMost: 30% }]
  - name: replicas
    app: { remedies: { replicas: true } }
    expect:
      - { figure: cpu, of: m3, after: 2s, before: 4s, atMost: 15% }
      - { figure: cpu, of: r3, after: 2s, before: 4s, atLeast: 90% }
  - name: copies
    app: { remedies: { copies: true } }
    expect: [{ figure: busiestCpu, after: 2s, before: 4s, atMost: 80% }]
expect:
  - { figure: busiestCpu, after: 2s, before: 4s, atLeast: 95% }
  - { figure: cpu, of: m1, after: 2s, before: 4s, atMost: 15% }
  - { figure: busiestCpu, after: 7s, atMost: 50% }
lesson:
  title: { en: A hot key, zh: 热点 key }
  summary:
    en: One key saturates one shard, and more shards do not help.
    zh: 一个键打满一个分片，加再多分片也没用。
  captions:
    - view: hot-key
      say:
        en: Three shards share the load. They are slowed 160 times, to stand for much heavier traffic. One item is about to become famous.
        zh: 三个分片均摊着负载。它们被放慢了 160 倍，以模拟大得多的流量。有个商品马上要爆火了。
    - at: 3s
      values: { busiest: { figure: busiestCpu, after: 2s } }
      say:
        en: One master is {busiest} busy and requests queue for it, while the others are nearly idle. Would twice as many shards help?
        zh: 一个主节点的 CPU 到了 {busiest}，请求排起了队，其他节点却很空闲。把分片数翻倍有用吗？
      ask:
        choices:
          - { en: 'Yes', zh: 有用 }
          - { en: 'No', zh: 没用 }
        answer: 2
    - at: 4s
      view: cache
      rival: localCache
      say:
        en: A key has one slot, and a slot has one master. A local cache in each app server keeps the reads from Redis altogether, but can serve a stale value until it expires.
        zh: 一个键只属于一个槽，一个槽只属于一个主节点。在每台应用服务器上加本地缓存，读请求就不必到达 Redis，但在它过期前可能返回旧值。
    - rival: replicas
      say:
        en: 'Reading from replicas frees the master. With just one, the heat only moves there: it takes several, and each may lag a little.'
        zh: 读写分离能解放主节点。但只有一个从节点时，压力只是换了个地方；得有好几个才行，而且数据可能略有延迟。
    - rival: copies
      say:
        en: Or store copies under several names, which fall in different slots. Each update must then write them all.
        zh: 也可以把这个键用不同的名字存多份，分散到不同的槽。代价是每次更新都要写所有副本。
    - at: 8s
      view: topology
      say:
        en: The rush is over. Before any remedy, you must find the key. Under an LFU policy, `redis-cli --hotkeys` reads each key's counter.
        zh: 高峰过去了。不管用哪种对策，首先得找到这个键。在 LFU 策略下，`redis-cli --hotkeys` 会读取每个键的访问频率。
      goals:
        - say: { en: Name the hot key, zh: 找出热点 key }
          when: { printed: 'keyname: "item:1"' }
      try:
        - { run: redis-cli --hotkeys, node: m3 }
