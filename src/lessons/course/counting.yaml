version: 1
topology: { mode: standalone }
steps:
  - { at: 0.3s, run: INCR views:mon, node: m1, client: console }
  - { at: 0.4s, run: EXPIRE views:mon 86400, node: m1, client: console }
  - { at: 1s, run: SETBIT seen:mon 999999 1, node: m1, client: console }
  - { at: 1.1s, run: SETBIT seen:mon 7 1, node: m1, client: console }
  - { at: 1.2s, run: STRLEN seen:mon, node: m1, client: console }
  - {
      at: 2s,
      run: 'EVAL "for i=1,5000 do redis.call(''SADD'',''ids'',''u''..i) redis.call(''PFADD'',''hll'',''u''..i) end" 0',
      node: m1,
      client: console,
    }
  - { at: 2.5s, run: SCARD ids, node: m1, client: console }
  - { at: 2.6s, run: PFCOUNT hll, node: m1, client: console }
  - { at: 3s, run: GEOADD city 116.40 39.90 beijing 121.47 31.23 shanghai, node: m1, client: console }
  - { at: 3.1s, run: GEODIST city beijing shanghai km, node: m1, client: console }
until: 4s
expect:
  - { reply: STRLEN, is: 125000 }
  - { reply: SCARD, is: 5000 }
  - { reply: PFCOUNT, atLeast: 4900, atMost: 5100 }
  - { not: { reply: PFCOUNT, is: 5000 } }
  - { reply: GEODIST, atLeast: 1000, atMost: 1100 }
lesson:
  title: { en: Count a crowd in little memory, zh: 用很少的内存统计海量用户 }
  summary:
    en: A daily counter, bitmaps, HyperLogLog and geo.
    zh: 每日计数器、位图、HyperLogLog 和地理位置。
  captions:
    - view: keys
      pane: console
      say:
        en: How many views today, and from how many people? Keep an eye on the size of each key.
        zh: 今天有多少次访问？来自多少个用户？留意每个键占用的内存。
    - when: { reply: EXPIRE }
      say:
        en: A daily counter is `INCR` on a key named after the day. Its TTL clears it away a day later.
        zh: 每日计数器就是对以日期命名的键执行 `INCR`。设置过期时间后，它一天后会自动消失。
    - when: { reply: STRLEN }
      say:
        en: 'A bitmap gives each user id one bit: a million ids take 125,000 bytes. Next, 5,000 names go into both a set and a HyperLogLog. What will the HyperLogLog count?'
        zh: 位图给每个用户 ID 一个比特，一百万个 ID 只占 125,000 字节。接下来把 5,000 个名字同时放进集合和 HyperLogLog。HyperLogLog 会数出多少？
      ask:
        choices:
          - { en: 'Exactly 5,000', zh: '正好 5,000' }
          - { en: 'Nearly 5,000', zh: '接近 5,000' }
        answer: 2
    - when: { reply: PFCOUNT }
      say:
        en: It estimates, with a standard error of 0.81%, and will stay this small however many names come. The set is exact, and grows with every name.
        zh: 它给出的是估计值，标准误差 0.81%，而且不管再来多少名字，它都只有这么大。集合是精确的，但每多一个名字就多占一份内存。
      try:
        - MEMORY USAGE ids
        - MEMORY USAGE hll
    - when: { reply: GEODIST }
      say:
        en: Geo commands store places, and measure between them. Underneath is a type that you know.
        zh: GEO 命令保存位置并计算距离。它的底层其实是你已经认识的类型。
      goals:
        - say: { en: Find out the type of `city`, zh: 查出 `city` 的类型 }
          when: { reply: TYPE city, is: zset }
        - say: { en: Count the users in `seen:mon`, zh: 统计 `seen:mon` 里的用户数 }
          when: { reply: BITCOUNT, atLeast: 2 }
      try:
        - TYPE city
        - BITCOUNT seen:mon
