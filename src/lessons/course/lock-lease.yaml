version: 1
topology: { mode: standalone }
locks: { kind: set-nx-ex, workers: 3, lease: 4s, work: 3s }
steps:
  - { at: 2s, kill: w1 }
  - { at: 2s, breakpoint: any, before: write, do: delay, for: 2s }
  - { at: 6s, restart: w1 }
until: 16s
expect:
  - { figure: acquisitions, before: 4.4s, is: 1 }
  - { figure: overlaps, before: 8s, is: 0 }
  - { figure: overlaps, atLeast: 2 }
  - { figure: damaged, atLeast: 1 }
lesson:
  title: { en: A lock is a lease, zh: 锁其实是租约 }
  summary:
    en: From SETNX to an owner token and Lua, one fault at a time.
    zh: 从 SETNX 到唯一标识加 Lua，一次解决一种故障。
  captions:
    - view: locks
      say:
        en: Three workers take turns to read a counter, work for 3 s, and write it back. The lock is a key, set with `NX` and an expiry of 4 s.
        zh: 三个工作进程轮流读取计数器，工作 3 秒，再写回去。锁就是一个键，用 `NX` 设置，4 秒后过期。
    - at: 2s
      say:
        en: w1 has died holding the lock. With a bare `SETNX` the rest would wait for ever, and so they would if it died between `SETNX` and `EXPIRE`.
        zh: w1 持有锁时崩溃了。如果只用 `SETNX`，其他进程将永远等下去；如果它死在 `SETNX` 和 `EXPIRE` 之间，也是一样。
    - when: { figure: acquisitions, atLeast: 2 }
      say:
        en: Here one command set both, so the lease ran out and work goes on. But this job will take 5 s. What happens at 4 s?
        zh: 这里用一条命令同时完成了两件事，所以租约到期，工作得以继续。但这次任务要花 5 秒。到第 4 秒会发生什么？
      ask:
        choices:
          - { en: The holder is told to stop, zh: 持有者收到通知并停下 }
          - { en: A second worker gets the lock, zh: 另一个进程拿到锁 }
        answer: 2
    - when: { figure: overlaps, atLeast: 1 }
      say:
        en: Two workers believe that they hold it. The late one will finish, and `DEL` the lock in its `finally` block. Is that harmless?
        zh: 两个进程都以为自己持有锁。超时的那个干完活后，会在 `finally` 里 `DEL` 这把锁。这样做安全吗？
      ask:
        choices:
          - { en: 'Yes: its lock is gone anyway', zh: 安全，它的锁反正已经没了 }
          - { en: 'No', zh: 不安全 }
        answer: 2
    - when: { figure: overlaps, atLeast: 2 }
      say:
        en: It deleted the next holder's lock and let a third worker in, and from now on each will do that to the next. So put an owner token in the lock, and delete only your own.
        zh: 它误删了下一个持有者的锁，放进了第三个进程，此后每个进程都会误删下一个的锁。所以锁里要存唯一标识，只删除自己的锁。
    - view: lock-table
      say:
        en: '`GET` then `DEL` still leaves a gap, so compare and delete in one Lua script. Each cell here is a run of one lock against one fault. Click one to see how it went.'
        zh: 先 `GET` 再 `DEL` 仍有空隙，所以要用一段 Lua 脚本完成比较和删除。这里每个格子都是一种锁遇上一种故障的真实运行，点击即可查看经过。
