# After antirez.com/news/101.
version: 1
topology: { mode: standalone, masters: 5 }
locks: { kind: redlock, workers: 2, lease: 4s, work: 3s }
steps:
  - { at: 0, cut: [[w1], [m4, m5]] }
  - { at: 2.5s, shiftClock: m3, by: 60s }
until: 10s
expect:
  - { figure: overlaps, before: 2.5s, is: 0 }
  - { figure: overlaps, atLeast: 1 }
  - { figure: damaged, atLeast: 1 }
lesson:
  title: { en: Redlock and a clock that jumps, zh: Redlock 与时钟跳变 }
  summary:
    en: A majority of five masters, and what it still relies on.
    zh: 五个主节点的多数派，以及它仍然依赖的前提。
  captions:
    - view: locks
      say:
        en: One master can grant a lock and die before its replica has it, and then the replica grants it again. So Redlock asks five independent masters, and needs three.
        zh: 单个主节点可能刚授予锁、还没复制就宕机，从节点上位后会再授予一次。所以 Redlock 向五个独立的主节点申请，拿到三个才算成功。
    - at: 2s
      say:
        en: w1 cannot reach m4 or m5, but holds the other three, for the lease less the time that asking took. w2 gets only two. Now m3's clock will jump ahead a minute. What follows?
        zh: w1 连不上 m4 和 m5，但拿到了另外三个，有效期是租约减去加锁耗时。w2 只能拿到两个。现在 m3 的时钟要向前跳一分钟，会有什么后果？
      ask:
        choices:
          - { en: One of five cannot matter, zh: 五个里坏一个，没有影响 }
          - { en: w2 gets the lock too, zh: w2 也会拿到锁 }
        answer: 2
    - when: { figure: overlaps, atLeast: 1 }
      say:
        en: Expiry goes by the wall clock, so m3 dropped w1's key. With m3, m4 and m5, w2 has a majority too. A master that restarts empty does the same.
        zh: 过期时间依赖系统时钟，所以 m3 删掉了 w1 的键。w2 凭 m3、m4、m5 也凑成了多数。某个主节点重启后丢了数据，后果也一样。
    - when: { figure: damaged, atLeast: 1 }
      say:
        en: Both added one to the same old value, and an update is lost. If a lock only saves work, one Redis will do. If it guards correctness, have the store check a fencing token.
        zh: 两个进程在同一个旧值上各加了一，丢失了一次更新。如果锁只是为了避免重复劳动，一个 Redis 就够了；如果关系到正确性，就要让存储端校验 fencing 令牌。
