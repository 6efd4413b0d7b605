# Scaled down: 20,000 keys, and work costs 100 times as much, stand for two million keys.
version: 1
topology: { mode: standalone, cpu: 100, config: { save: '' } }
load:
  - { name: shop, rate: 100, writes: 0, timeout: 250ms, retries: 0 }
steps:
  - { at: 0, slow: m1, cpu: 1 }
  - { at: 0, run: DEBUG POPULATE 20000, node: m1 }
  - { at: 0.1s, run: SLOWLOG RESET, node: m1 }
  - { at: 0.1s, unslow: m1 }
  - { at: 2s, run: KEYS key:777, node: m1, client: console }
  - { at: 5s, cli: --scan --pattern key:777 --count 100 }
  - { at: 9s, slow: m1, latency: 50ms }
  - {
      at: 9s,
      cli: -h m1,
      input: &ten "INCR a\nINCR a\nINCR a\nINCR a\nINCR a\nINCR a\nINCR a\nINCR a\nINCR a\nINCR a\n",
    }
  - { at: 11s, cli: -h m1 --pipe, input: *ten }
  - { at: 12s, unslow: m1 }
until: 13s
expect:
  - { figure: errors, after: 2s, before: 5s, atLeast: 20 }
  - { printed: 'key:777', after: 5s, before: 9s }
  - { figure: errors, after: 5s, before: 9s, is: 0 }
  - { printed: '10', after: 10s, before: 10.5s }
  - { printed: 'replies: 10', before: 11.35s }
lesson:
  title: { en: One thread for everyone, zh: 所有人共用一个线程 }
  summary:
    en: KEYS stalls the server, SCAN does not, and pipelining saves round trips.
    zh: KEYS 会阻塞服务器，SCAN 不会；管道能省下网络往返。
  captions:
    - pane: console
      say:
        en: m1 runs commands one at a time. It holds 20,000 keys and is slowed 100 times, to stand for two million.
        zh: m1 一次只执行一条命令。它有 20,000 个键，并被放慢了 100 倍，相当于两百万个键。
    - at: 1.5s
      say:
        en: Someone is about to look for a single key with `KEYS`. What will the shop notice?
        zh: 有人马上要用 `KEYS` 查找一个键。shop 会有什么感觉？
      ask:
        choices:
          - { en: 'Nothing, as just one key matches', zh: 没感觉，只匹配一个键 }
          - { en: Its requests time out, zh: 请求超时 }
        answer: 2
    - at: 4s
      say:
        en: '`KEYS` looks at every key, however few match, and everyone waits behind it. {errors} requests timed out.'
        zh: 不管匹配多少，`KEYS` 都要遍历所有键，其他请求只能排队。有 {errors} 个请求超时了。
    - when: { printed: 'key:777' }
      values: { late: { figure: errors, after: 5s } }
      say:
        en: '`SCAN` did the same search about 100 keys at a time, and the shop was served in between: {late} timeouts.'
        zh: '`SCAN` 每次只看大约 100 个键，完成了同样的查找，shop 的请求穿插其间：{late} 个超时。'
    - when: { printed: '10', after: 9s }
      say:
        en: Now a round trip to m1 takes 100 ms. Ten commands, each waiting for the last reply, took over a second. How long if all are sent at once?
        zh: 现在到 m1 的一次往返要 100 毫秒。十条命令逐条等待回复，花了一秒多。如果一次全部发出呢？
      ask:
        choices:
          - { en: 'The same: there is one thread', zh: 一样久，只有一个线程 }
          - { en: A fraction of that, zh: 只要零头 }
        answer: 2
    - when: { printed: 'replies: 10' }
      say:
        en: The time went on the wire, not in Redis. A pipeline pays for the trip once, and `redis-cli --pipe` loads bulk data that way.
        zh: 时间花在网络上，而不是 Redis 里。管道（pipeline）只付一次往返的代价，`redis-cli --pipe` 就是这样批量导入数据的。
      goals:
        - say: { en: Find the culprit in the slow log, zh: 在慢查询日志里找到元凶 }
          when: { reply: SLOWLOG GET, contains: KEYS }
      try:
        - SLOWLOG GET
