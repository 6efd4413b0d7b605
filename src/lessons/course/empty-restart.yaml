# After redis/redis#1297.
version: 1
topology:
  mode: sentinel
  config: { save: '', repl-diskless-sync-delay: 2 }
  sentinelConfig: { down-after-milliseconds: 5000 }
  nodes:
    m1: { autoRestart: 1s }
load:
  - { name: shop, rate: 250, keys: 1000000, writes: 1 }
steps:
  - { at: 2s, load: shop, rate: 0 }
  - { at: 3s, kill: m1 }
until: 10s
expect:
  - { figure: keys, of: r1, before: 3s, atLeast: 400 }
  - { log: +reboot master }
  - { noLog: +sdown }
  - { figure: keys, is: 0 }
lesson:
  title: { en: The restart that wiped everything, zh: 一次重启清空了所有数据 }
  summary:
    en: 'A real incident: two replicas and three sentinels save nothing.'
    zh: 真实事故：两个从节点加三个哨兵，什么也没保住。
  captions:
    - say:
        en: 'For speed, persistence is off: two replicas seem safety enough. A supervisor restarts m1 a second after any crash.'
        zh: 为了性能，持久化被关掉了，两个从节点看起来已经够安全。m1 一旦崩溃，守护进程会在一秒后重启它。
    - at: 2.5s
      say:
        en: Each of the three holds {keys} keys. m1 is about to crash. How many will the replicas hold in the end?
        zh: 三个节点各有 {keys} 个键。m1 马上会崩溃。最后从节点还剩多少个键？
      ask:
        choices:
          - { en: All of them, zh: 全部都在 }
          - { en: None, zh: 一个不剩 }
        answer: 2
    - at: 8s
      when: { figure: keys, is: 0 }
      view: replication
      say:
        en: 'm1 came back empty, and still the master. Its replicas did what replicas do: they threw their data away and copied it. {lostWrites} writes are lost.'
        zh: m1 空着回来了，而且仍是主节点。从节点尽职尽责：清空自己的数据，再复制它。{lostWrites} 次写入丢失。
    - view: topology
      say:
        en: 'The sentinels logged only `+reboot`: m1 was back well within their 5 s timeout. Either keep persistence on, or do not restart a master automatically.'
        zh: 哨兵只记了一条 `+reboot`，因为 m1 远在 5 秒超时之前就回来了。要么开启持久化，要么不要自动重启主节点。
    - pane: console
      select: m1
      say:
        en: 'Mend it: turn the AOF on, save that in the config file, write a key, and then crash m1 again.'
        zh: 来修好它：开启 AOF，写入配置文件，写一个键，再让 m1 崩溃一次。
      goals:
        - say: { en: m1 restarts from its AOF, zh: m1 从 AOF 恢复 }
          when: { log: DB loaded from append only file, node: m1 }
      try:
        - CONFIG SET appendonly yes
        - CONFIG REWRITE
        - SET a 1
        - { kill: m1 }
