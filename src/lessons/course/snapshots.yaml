# Scaled down: work costs 100 times as much.
version: 1
topology: { mode: standalone, cpu: 100 }
load:
  - { name: shop, rate: 100, keys: 10000000, writes: 1, timeout: 100ms, retries: 0 }
steps:
  - { at: 0, slow: m1, cpu: 1 }
  - { at: 0, run: DEBUG POPULATE 10000 item, node: m1 }
  - { at: 0.1s, unslow: m1 }
  - { at: 0.5s, run: CONFIG GET appendonly, node: m1, client: console }
  - { at: 0.6s, run: CONFIG GET save, node: m1, client: console }
  - { at: 2s, run: SAVE, node: m1, client: console }
  - { at: 5s, run: BGSAVE, node: m1, client: console }
  - { at: 9s, kill: m1 }
  - { at: 9.5s, restart: m1 }
until: 13s
expect:
  - { reply: CONFIG GET appendonly, is: [appendonly, 'no'] }
  - { reply: CONFIG GET save, contains: 3600 1 300 100 60 10000 }
  - { figure: errors, after: 2s, before: 5s, atLeast: 10 }
  - { figure: errors, after: 5s, before: 8.9s, is: 0 }
  - { log: [Background saving terminated with success, DB loaded from disk] }
  - { figure: lostWrites, atLeast: 300 }
lesson:
  title: { en: Snapshots, zh: RDB 快照 }
  summary:
    en: SAVE against BGSAVE, and what a crash takes.
    zh: SAVE 与 BGSAVE 的区别，以及崩溃时会丢什么。
  captions:
    - pane: console
      say:
        en: The shop writes 100 new keys a second to m1, which is slowed to stand for a large server. What does Redis put on disk by default?
        zh: shop 每秒向 m1 写入 100 个新键，m1 被放慢以模拟一台大数据量的服务器。Redis 默认会把什么写到磁盘？
      ask:
        choices:
          - { en: 'Every write, in an AOF', zh: 每次写入都记入 AOF }
          - { en: A snapshot now and then, zh: 偶尔做一次快照 }
        answer: 2
    - when: { reply: CONFIG GET save }
      say:
        en: The AOF is off. An RDB snapshot is taken after an hour if 1 key changed, 5 minutes if 100 did, or a minute if 10,000 did.
        zh: AOF 默认是关闭的。RDB 快照的默认规则是：1 小时内有 1 次修改，5 分钟内有 100 次，或 1 分钟内有 10,000 次。
    - at: 4s
      when: { reply: SAVE }
      say:
        en: "`SAVE` wrote the snapshot on the only thread. Meanwhile {errors} of the shop's requests timed out."
        zh: '`SAVE` 在唯一的主线程上写快照，期间 shop 有 {errors} 个请求超时。'
    - when: { log: Background saving terminated }
      view: keys
      values: { late: { figure: errors, after: 5s } }
      say:
        en: '`BGSAVE` forked a child to write it: {late} timeouts. In a few seconds m1 will crash. What will it come back with?'
        zh: '`BGSAVE` fork 出子进程来写：{late} 个超时。几秒后 m1 会崩溃，重启后它还有哪些数据？'
      ask:
        choices:
          - { en: Everything, zh: 全部数据 }
          - { en: What it had when the save ended, zh: 快照写完时的数据 }
          - { en: What it had at the fork, zh: fork 那一刻的数据 }
        answer: 3
    - at: 12s
      when: { log: DB loaded from disk }
      view: replication
      say:
        en: A snapshot is of one instant. The {lostWrites} writes acknowledged since then are gone.
        zh: 快照只记录一个瞬间。那之后已确认的 {lostWrites} 次写入全部丢失。
    - pane: log
      say:
        en: 'A clean shutdown is different: it saves first. Try one.'
        zh: 正常关闭则不同，它会先保存。试一试。
      goals:
        - say: { en: Have m1 save as it stops, zh: 让 m1 在关闭时保存 }
          when: { log: Saving the final RDB snapshot }
      try:
        - { stop: m1 }
        - { restart: m1 }
