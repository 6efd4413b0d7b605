version: 1
topology: { mode: standalone }
locks: { kind: watchdog, workers: 2, lease: 3s, work: 4s, fencing: sequence }
steps:
  - { at: 5s, breakpoint: w2, before: write, do: pause, for: 5s }
until: 18s
expect:
  - { figure: overlaps, before: 9s, is: 0 }
  - { figure: overlaps, atLeast: 1 }
  - { figure: fenced, atLeast: 1 }
  - { figure: damaged, is: 0 }
lesson:
  title: { en: Watchdogs and fencing tokens, zh: 看门狗与 fencing 令牌 }
  summary:
    en: No lease survives a pause. The store must refuse the latecomer.
    zh: 没有哪种租约扛得住进程停顿，只能由存储端拒绝迟到者。
  captions:
    - view: locks
      say:
        en: The work takes 4 s and the lease only 3 s. A watchdog thread renews the lease every second while the work goes on.
        zh: 任务需要 4 秒，租约却只有 3 秒。任务进行期间，看门狗线程每秒给锁续期一次。
    - at: 5s
      say:
        en: w1 kept the lock to the end. Now w2 has it, and will freeze for 5 s just before it writes, as in a long garbage collection. Will the watchdog save it?
        zh: w1 一直持有锁直到完成。现在轮到 w2，它会在写入前停顿 5 秒，就像一次很长的 GC。看门狗救得了它吗？
      ask:
        choices:
          - { en: 'Yes: it renews the lease', zh: 能，它会续期 }
          - { en: 'No', zh: 不能 }
        answer: 2
    - when: { figure: overlaps, atLeast: 1 }
      say:
        en: The watchdog froze with its process. The lease ran out, and w1 has the lock. w2 will wake up and write, with no idea that time has passed.
        zh: 看门狗和进程一起停顿了。租约到期，w1 拿到了锁。w2 醒来后会直接写入，完全不知道时间已经过去。
    - when: { figure: fenced, atLeast: 1 }
      say:
        en: "The store refused. Each holder takes a higher number, its fencing token, and the store has seen a newer one than w2's. Updates damaged: {damaged}."
        zh: 存储端拒绝了它。每个持有者都会领到一个递增的 fencing 令牌，而存储端已经见过比 w2 更新的令牌。被破坏的更新：{damaged} 次。
    - view: lock-table
      say:
        en: A token from Redis's `INCR` can repeat after a failover. Reentrant, read-write and fair locks change who may enter, but are leases all the same. Compare the rows.
        zh: 用 Redis 的 `INCR` 生成的令牌，在故障转移后可能重复。可重入锁、读写锁和公平锁改变的是谁能进入，本质上仍是租约。对比一下各行。
