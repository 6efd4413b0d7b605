# After redis/redis#2315. Scaled down from gigabytes, data and limit together.
version: 1
topology:
  mode: standalone
  spares: 1
  config: { rdbcompression: no, repl-diskless-sync-delay: 0, client-output-buffer-limit: replica 1mb 0 0 }
load:
  - { name: shop, rate: 60, keys: 300, writes: 1, valueSize: 10kb }
steps:
  - { at: 0, run: DEBUG POPULATE 300 key 10240, node: m1 }
  - { at: 0, slow: n1, bandwidth: 1mb }
  - { at: 1s, run: REPLICAOF m1 6379, node: n1 }
until: 13s
expect:
  - { log: overcoming of output buffer limits, node: m1, atLeast: 3 }
  - { figure: keys, of: n1, is: 0 }
lesson:
  title: { en: The sync that never ends, zh: 永远完不成的全量复制 }
  summary:
    en: 'A real incident: a slow link, heavy writes and one buffer limit.'
    zh: 真实事故：慢链路、大量写入，加上一个缓冲区上限。
  captions:
    - say:
        en: m1 holds 3 MB and takes 600 kB of writes a second. n1 will copy it over a link of 1 MB a second. Real cases have gigabytes; all is scaled alike.
        zh: m1 有 3 MB 数据，每秒写入 600 KB。n1 要通过每秒 1 MB 的链路复制它。真实案例是 GB 级的，这里等比例缩小了。
    - when: { log: Starting BGSAVE for SYNC }
      view: sync
      say:
        en: The snapshot needs 3 s. New writes wait in n1's output buffer on m1, which may hold 1 MB. When will n1 be in sync?
        zh: 快照要传 3 秒。新的写入暂存在 m1 为 n1 准备的输出缓冲区里，上限是 1 MB。n1 何时能完成同步？
      ask:
        choices:
          - { en: In 3 s, zh: 3 秒后 }
          - { en: On its second try, zh: 第二次尝试时 }
          - { en: Never, zh: 永远不能 }
        answer: 3
    - when: { log: overcoming of output buffer limits, atLeast: 3 }
      say:
        en: The buffer overflows before the snapshot ends, so m1 drops n1, which starts again. That is {fullSyncs} full syncs so far, each a fork, and n1 still has no keys.
        zh: 快照还没传完缓冲区就溢出了，m1 断开 n1，n1 又从头再来。已经做了 {fullSyncs} 次全量复制，每次都要 fork，而 n1 仍然一个键都没有。
    - select: m1
      say:
        en: The buffer must hold all the writes made during one sync. Raise the limit, and press play.
        zh: 缓冲区必须装得下一次同步期间的全部写入。调大上限，然后按播放。
      goals:
        - say: { en: n1 is in sync, zh: n1 完成同步 }
          when: { log: 'sync: Finished with success', node: n1 }
      try:
        - CONFIG SET client-output-buffer-limit "replica 64mb 0 0"
