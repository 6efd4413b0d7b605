version: 1
topology:
  mode: sentinel
  sentinels: 5
  quorum: 2
  sentinelConfig: { down-after-milliseconds: 2000 }
steps:
  - { at: 1s, kill: s3 }
  - { at: 1s, kill: s4 }
  - { at: 1s, kill: s5 }
  - { at: 2s, kill: m1 }
  - { at: 363.5s, restart: s3 }
until: 370s
expect:
  - { log: [+odown, -failover-abort-not-elected], before: 17s }
  - { noLog: +try-failover, after: 6s, before: 364s }
  - { master: [r1, r2] }
lesson:
  title: { en: Quorum is not majority, zh: quorum 不等于多数派 }
  summary:
    en: Two thresholds, dead sentinels that still count, and a six-minute wait.
    zh: 两个不同的门槛、仍被计数的死哨兵，以及六分钟的等待。
  captions:
    - say:
        en: Five sentinels, and a quorum of 2. Three of them are about to die, and then m1. Can the two that are left declare m1 objectively down?
        zh: 五个哨兵，quorum 为 2。其中三个马上会宕机，随后 m1 也会宕机。剩下的两个能判定 m1 客观下线吗？
      ask:
        choices:
          - { en: 'Yes: two is the quorum', zh: 能，两个就够 quorum }
          - { en: 'No: that takes a majority', zh: 不能，需要过半数 }
        answer: 1
    - when: { log: +odown }
      view: votes
      say:
        en: The quorum alone decides that a master is down. So will there be a failover?
        zh: 客观下线只看 quorum。那么，会发生故障转移吗？
      ask:
        choices:
          - { en: 'Yes: the two agree', zh: 会，两个哨兵意见一致 }
          - { en: 'No', zh: 不会 }
        answer: 2
    - when: { log: -failover-abort-not-elected }
      say:
        en: 'A leader needs the quorum and also a majority of all the sentinels it knows, dead ones included: 3 of 5. When will they try again?'
        zh: 领导者不仅要达到 quorum，还要获得已知全部哨兵（包括已宕机的）的过半数，即 5 个中的 3 个。它们何时会重试？
      ask:
        choices:
          - { en: At once, zh: 立刻 }
          - { en: In a few seconds, zh: 几秒后 }
          - { en: In about six minutes, zh: 大约六分钟后 }
        answer: 3
    - when: { log: +elected-leader }
      say:
        en: They had to wait twice `failover-timeout`, which is 3 minutes by default. By now s3 is back, so there are three votes, and {who} wins.
        zh: 它们必须等待两倍的 `failover-timeout`（默认 3 分钟）。此时 s3 已经恢复，凑够了三票，{who} 当选。
    - when: { log: +switch-master }
      view: topology
      say:
        en: 'So one sentinel is a single point of failure, and two are no better: lose either, and there is no majority. Run at least three, and after replacing one, send the rest `SENTINEL RESET`.'
        zh: 所以一个哨兵是单点，两个也好不到哪去：任何一个宕机就凑不够多数。至少部署三个；替换哨兵之后，要对其余哨兵执行 `SENTINEL RESET`。
      goals:
        - say: { en: Ask s1 whether it could fail over now, zh: 问问 s1 现在能否完成故障转移 }
          when: { reply: SENTINEL CKQUORUM }
      try:
        - { run: SENTINEL CKQUORUM mymaster, node: s1 }
