version: 1
topology:
  mode: standalone
  masters: 3
  config: { appendonly: yes, save: '' }
  nodes:
    m1: { config: { appendfsync: always } }
    m2: { config: { appendfsync: everysec } }
    m3: { config: { appendfsync: no } }
load:
  - { name: always, node: m1, rate: 100, keys: 10000000, writes: 1 }
  - { name: everysec, node: m2, rate: 100, keys: 10000000, writes: 1 }
  - { name: never, node: m3, rate: 100, keys: 10000000, writes: 1 }
steps:
  - { at: 2s, kill: m1 }
  - { at: 2s, kill: m2 }
  - { at: 2s, kill: m3 }
  - { at: 2.5s, restart: m1 }
  - { at: 2.5s, restart: m2 }
  - { at: 2.5s, restart: m3 }
  - { at: 6.2s, powerOff: m1 }
  - { at: 6.2s, powerOff: m2 }
  - { at: 6.2s, powerOff: m3 }
  - { at: 6.2s, stop: always }
  - { at: 6.2s, stop: everysec }
  - { at: 6.2s, stop: never }
  - { at: 7s, powerOn: m1 }
  - { at: 7s, powerOn: m2 }
  - { at: 7s, powerOn: m3 }
  - { at: 9s, run: BGREWRITEAOF, node: m1 }
until: 10s
expect:
  - { figure: lostWrites, before: 6s, is: 0 }
  - { figure: keys, of: m1, atLeast: 500 }
  - { figure: keys, of: m2, before: 6.2s, atLeast: 580 }
  - { figure: keys, of: m2, atLeast: 480, atMost: 579 }
  - { figure: keys, of: m3, is: 0 }
  - { log: Background AOF rewrite finished successfully, node: m1 }
lesson:
  title: { en: A crash is not a power cut, zh: 进程崩溃不等于断电 }
  summary:
    en: The AOF, its three fsync policies, and rewriting.
    zh: AOF、三种 fsync 策略，以及 AOF 重写。
  captions:
    - say:
        en: 'Three servers log each write to an append-only file. `appendfsync` says when it is forced to disk: `always` on m1, `everysec` on m2, `no` on m3.'
        zh: 三台服务器都把每次写入追加到 AOF 文件。`appendfsync` 决定何时刷盘：m1 是 `always`，m2 是 `everysec`，m3 是 `no`。
    - at: 1.5s
      say:
        en: All three processes are about to be killed. Which will lose acknowledged writes?
        zh: 三个进程马上都会宕机。哪些会丢失已确认的写入？
      ask:
        choices:
          - { en: None, zh: 都不会 }
          - { en: m3, zh: m3 }
          - { en: m2 and m3, zh: m2 和 m3 }
        answer: 1
    - at: 4s
      say:
        en: '{lostWrites} lost. Redis hands each write to the kernel before it replies, and the kernel outlives the process. Now the power goes. Which will lose writes?'
        zh: 丢失 {lostWrites} 条。Redis 在回复之前就把写入交给了内核，进程死了内核还在。现在要断电了，哪些会丢数据？
      ask:
        choices:
          - { en: None, zh: 都不会 }
          - { en: m3, zh: m3 }
          - { en: m2 and m3, zh: m2 和 m3 }
        answer: 3
    - at: 8s
      values:
        had1: { figure: keys, of: m1, before: 6.2s }
        had2: { figure: keys, of: m2, before: 6.2s }
        had3: { figure: keys, of: m3, before: 6.2s }
        has1: { figure: keys, of: m1 }
        has2: { figure: keys, of: m2 }
        has3: { figure: keys, of: m3 }
      say:
        en: 'm1 kept {has1} of {had1} keys. m2 kept {has2} of {had2}, losing what came after its last sync. m3 kept {has3} of {had3}: the kernel had not yet written them out.'
        zh: m1 的 {had1} 个键保住了 {has1} 个。m2 的 {had2} 个保住了 {has2} 个，丢的是上次刷盘之后的部分。m3 的 {had3} 个保住了 {has3} 个，因为内核还没来得及写盘。
    - when: { log: Background AOF rewrite finished }
      view: keys
      select: m1
      say:
        en: A log only grows, so Redis rewrites it. m1 now has a new base file in the compact RDB format, and an empty file for the writes to come.
        zh: 日志只增不减，所以 Redis 要重写它。m1 现在有了一个紧凑的 RDB 格式基础文件（混合持久化），以及一个记录后续写入的空增量文件。
