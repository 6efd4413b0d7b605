version: 1
topology:
  mode: standalone
  spares: 2
  config: { repl-diskless-sync-delay: 1, repl-backlog-size: 64kb }
load:
  - { name: shop, rate: 100, keys: 500, writes: 1, valueSize: 200 }
steps:
  - { at: 1s, run: REPLICAOF m1 6379, node: n1 }
  - { at: 5s, cut: [[m1], [n1]] }
  - { at: 5s, run: CLIENT KILL TYPE replica, node: m1 }
  - { at: 5s, run: CLIENT KILL TYPE master, node: n1 }
  - { at: 6s, heal: all }
  - { at: 9s, cut: [[m1], [n1]] }
  - { at: 9s, run: CLIENT KILL TYPE replica, node: m1 }
  - { at: 9s, run: CLIENT KILL TYPE master, node: n1 }
  - { at: 15s, heal: all }
until: 22s
expect:
  - { figure: fullSyncs, of: m1, before: 9s, is: 1 }
  - { figure: partialSyncs, of: m1, is: 1 }
  - { log: lack of backlog, after: 15s }
  - { figure: fullSyncs, of: m1, is: 2 }
lesson:
  title: { en: How a replica catches up, zh: 从节点如何追上主节点 }
  summary:
    en: Full sync, the stream, the backlog and partial resync.
    zh: 全量复制、命令传播、复制积压缓冲区与部分复制。
  captions:
    - say:
        en: m1 takes writes. n1 is an empty server, about to be told `REPLICAOF m1 6379`.
        zh: m1 正在接收写入。n1 是一台空服务器，马上会收到 `REPLICAOF m1 6379`。
    - when: { log: Starting BGSAVE for SYNC }
      view: sync
      say:
        en: n1 shook hands and sent `PSYNC`. They share no history, so m1 forks a snapshot for it, and buffers the writes that come meanwhile.
        zh: n1 完成握手并发送了 `PSYNC`。两者没有共同的历史，所以 m1 fork 出一份快照给它，同时缓存这期间的新写入。
    - at: 4.5s
      when: { log: 'sync: Finished with success' }
      say:
        en: 'n1 loaded the snapshot, and now gets every write as a stream. Both count its bytes: the offset. The link is about to break for a second. What then?'
        zh: n1 加载了快照，此后每次写入都以命令流的形式发来。双方都记录字节数，即复制偏移量。连接马上要断开一秒，之后会怎样？
      ask:
        choices:
          - { en: A new snapshot, zh: 重新传一份快照 }
          - { en: Only what it missed, zh: 只补发缺失的部分 }
        answer: 2
    - when: { log: Successful partial resynchronization }
      say:
        en: n1 named its offset, and m1 still had the rest in its backlog, which is 64 kB here. Next the link breaks for 6 s, at over 20 kB of writes a second. And now?
        zh: n1 报上自己的偏移量，缺的部分还在 m1 的复制积压缓冲区里（这里是 64 KB）。接下来连接要断开 6 秒，而每秒写入超过 20 KB。这次呢？
      ask:
        choices:
          - { en: A new snapshot, zh: 重新传一份快照 }
          - { en: Only what it missed, zh: 只补发缺失的部分 }
        answer: 1
    - when: { log: lack of backlog }
      say:
        en: The backlog has moved past n1's offset, so it is a full sync again. Size `repl-backlog-size` as the write rate times the longest break you expect.
        zh: 积压缓冲区已经越过了 n1 的偏移量，只能再次全量复制。`repl-backlog-size` 应按“写入速率 × 最长断线时间”来设置。
    - when: { log: 'sync: Finished with success', atLeast: 2 }
      say:
        en: A replica can feed another, which spares the master. Chain n2 behind n1, and press play.
        zh: 从节点也可以带从节点，以减轻主节点的负担。把 n2 级联到 n1 后面，然后按播放。
      goals:
        - say: { en: n2 is in sync, zh: n2 完成同步 }
          when: { log: 'sync: Finished with success', node: n2 }
      try:
        - { run: REPLICAOF n1 6379, node: n2 }
