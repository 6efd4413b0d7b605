version: 1
topology: { mode: standalone }
app:
  items: 1000
  ttl: 5m
  database: { cores: 2 }
  traffic:
    visitors: { rate: 100, zipf: 0.7 }
steps:
  - { at: 1s, traffic: bot, rate: 500, absent: 1, absentIds: 50, callers: 2 }
  - { at: 3s, traffic: bot, absentIds: 1000000000 }
until: 7s
variants:
  - name: cacheNull
    app: { remedies: { cacheNull: true } }
    expect:
      - { figure: queries, after: 2s, before: 3s, is: 0 }
      - { figure: queries, after: 3s, before: 5s, atLeast: 400 }
  - name: bloom
    app: { remedies: { bloom: true } }
    expect: [{ figure: falsePositiveRate, after: 3s, atLeast: 0.1%, atMost: 1% }]
  - name: bloomOfOneHash
    app: { remedies: { bloom: { hashes: 1 } } }
    expect: [{ figure: falsePositiveRate, after: 3s, atLeast: 8%, atMost: 11% }]
  - name: blockList
    app: { remedies: { blockList: true } }
    expect: [{ figure: blocked, atLeast: 2500 }]
expect:
  - { figure: peakQueue, before: 3s, atLeast: 100 }
lesson:
  title: { en: Cache penetration, zh: 缓存穿透 }
  summary:
    en: Requests for ids that do not exist go straight to the database.
    zh: 查询不存在的 ID，请求会直接打到数据库。
  captions:
    - view: penetration
      rival: cacheNull
      say:
        en: The cache is warm. A bot is about to ask, again and again, for 50 ids that do not exist.
        zh: 缓存已经预热。一个机器人马上要反复查询 50 个不存在的 ID。
    - at: 3s
      say:
        en: Nothing is found, so nothing is cached, and the database drowns. The run beside it caches “no such item” briefly, and is fine. Now the bot makes up a new id each time. Will that still work?
        zh: 查不到就不会写缓存，数据库被压垮了。旁边那组把“不存在”短暂缓存起来（缓存空值），安然无恙。现在机器人每次都换一个新 ID，这招还管用吗？
      ask:
        choices:
          - { en: 'Yes', zh: 管用 }
          - { en: 'No', zh: 不管用 }
        answer: 2
    - at: 5s
      say:
        en: No id comes twice, so the nulls only waste memory. Checking parameters stops malformed ids, but these look fine. We need to know which ids exist.
        zh: 没有 ID 会出现第二次，空值只是白占内存。参数校验能挡住格式错误的 ID，可这些看起来都合法。我们需要知道哪些 ID 真的存在。
    - at: 6s
      rival: bloom
      say:
        en: 'A bitmap with a bit per id is exact, if ids are small numbers. A Bloom filter takes any id: with 10 bits per id and 7 hashes, under 1% of absent ids get by. And with one hash?'
        zh: 如果 ID 是较小的整数，可以用位图做精确的白名单。布隆过滤器适用于任何 ID：每个 ID 10 位、7 个哈希函数时，误判率不到 1%。如果只用一个哈希函数呢？
      ask:
        choices:
          - { en: Still under 1%, zh: 仍然不到 1% }
          - { en: About 10%, zh: 约 10% }
        answer: 2
    - rival: bloomOfOneHash
      say:
        en: One hash sets nearly a tenth of the bits, so about a tenth of absent ids hit one by chance.
        zh: 一个哈希函数会把将近十分之一的位置为 1，所以大约十分之一的不存在 ID 会碰巧命中。
    - at: 7s
      rival: blockList
      say:
        en: Or turn the caller away once its requests keep finding nothing. Every request then pays for the check, and a bot with many addresses gets round it.
        zh: 也可以把总是查不到数据的调用方加入黑名单。代价是每个请求都要多查一次，而且拥有大量地址的机器人能绕过去。
