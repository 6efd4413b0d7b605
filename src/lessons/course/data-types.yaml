version: 1
topology: { mode: standalone }
steps:
  - { at: 0.3s, run: SET visits 41, node: m1, client: console }
  - { at: 0.4s, run: INCR visits, node: m1, client: console }
  - { at: 1s, run: HSET user:1 name Ada coins 10, node: m1, client: console }
  - { at: 1.1s, run: HINCRBY user:1 coins 5, node: m1, client: console }
  - { at: 2s, run: SADD ada tea chess go, node: m1, client: console }
  - { at: 2.1s, run: SADD lin go tennis, node: m1, client: console }
  - { at: 2.2s, run: SINTER ada lin, node: m1, client: console }
  - { at: 3s, run: ZADD board 70 ada 95 lin 80 kim, node: m1, client: console }
  - { at: 3.1s, run: ZRANGE board 0 1 REV, node: m1, client: console }
  - { at: 4s, run: SETRANGE big 536870912 x, node: m1, client: console }
until: 5s
expect:
  - { reply: INCR, is: 42 }
  - { reply: HINCRBY, is: 15 }
  - { reply: SINTER, is: [go] }
  - { reply: ZRANGE, is: [lin, kim] }
  - { reply: SETRANGE, contains: exceeds maximum allowed size }
lesson:
  title: { en: Keys and their types, zh: 键与数据类型 }
  summary:
    en: Strings, hashes, sets and sorted sets, and what each is good for.
    zh: 字符串、哈希、集合、有序集合，各自适合做什么。
  captions:
    - view: keys
      pane: console
      say:
        en: Redis maps keys to data structures. This server is empty. Commands will appear in the console, one type at a time.
        zh: Redis 把键映射到各种数据结构。这台服务器现在是空的。命令会出现在控制台里，一次介绍一种类型。
    - when: { reply: INCR }
      say:
        en: A string holds any bytes. If they spell a number, `INCR` adds one in a single step, so two clients never lose a count.
        zh: 字符串可以存任意字节。如果内容是数字，`INCR` 会原子地加一，两个客户端同时计数也不会丢。
    - when: { reply: HINCRBY }
      say:
        en: A hash keeps an object's fields under one key, and changes one without rewriting the rest.
        zh: 哈希把一个对象的各个字段放在同一个键下，改一个字段不必重写其余字段。
      try:
        - HGETALL user:1
    - when: { reply: SINTER }
      say:
        en: A set has no duplicates and no order. `SINTER` found the hobby that two people share.
        zh: 集合没有重复元素，也没有顺序。`SINTER` 求交集，找出了两个人的共同爱好。
      try:
        - SUNION ada lin
        - SDIFF ada lin
    - when: { reply: ZRANGE }
      say:
        en: 'A sorted set orders members by score: here are the top two of a leaderboard. Now, how long may one string be by default?'
        zh: 有序集合按分数给成员排序，这就是排行榜的前两名。那么，一个字符串默认最大能有多大？
      ask:
        choices:
          - { en: 512 MB, zh: 512 MB }
          - { en: 1 GB, zh: 1 GB }
          - { en: As long as memory allows, zh: 内存有多大就多大 }
        answer: 1
    - when: { reply: SETRANGE }
      say:
        en: 'Writing one byte past 512 MB is refused. Your turn: type commands, or click these.'
        zh: 超出 512 MB 哪怕一个字节也会被拒绝。轮到你了：输入命令，或者点击下面的命令。
      goals:
        - say: { en: Put ada at the top of the board, zh: 让 ada 登上榜首 }
          when: { reply: ZREVRANK board ada, is: 0 }
        - say: { en: Make a list, zh: 创建一个列表 }
          when: { any: [{ reply: RPUSH, atLeast: 1 }, { reply: LPUSH, atLeast: 1 }] }
      try:
        - ZINCRBY board 30 ada
        - ZREVRANK board ada
        - RPUSH todo a b c
