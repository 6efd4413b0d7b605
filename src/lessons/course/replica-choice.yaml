version: 1
topology:
  mode: sentinel
  replicas: 3
  sentinelConfig: { down-after-milliseconds: 2000 }
  nodes:
    r1: { config: { replica-priority: 100 } }
    r2: { config: { replica-priority: 10 } }
    r3: { config: { replica-priority: 0 } }
load:
  - { name: shop, rate: 50, writes: 0.5 }
steps:
  - { at: 1s, kill: m1 }
  - { at: 9s, kill: r2 }
until: 18s
expect:
  - { master: r2, before: 8s }
  - { master: r1 }
  - { log: +slave-reconf-done, before: 9s, is: 2 }
lesson:
  title: { en: Which replica is promoted?, zh: 哪个从节点会被提升？ }
  summary:
    en: Priority, offset and run id, in that order.
    zh: 依次比较优先级、复制偏移量和运行 ID。
  captions:
    - say:
        en: '`replica-priority` is 100 on r1, 10 on r2 and 0 on r3. m1 is about to die. Which will the leader promote?'
        zh: r1 的 `replica-priority` 是 100，r2 是 10，r3 是 0。m1 马上会宕机，领导者会提升谁？
      ask:
        choices:
          - { en: r1, zh: r1 }
          - { en: r2, zh: r2 }
          - { en: r3, zh: r3 }
        answer: 2
    - when: { log: +selected-slave }
      view: votes
      say:
        en: The lower number wins, but 0 means never. Between equals the larger offset wins, as it has more of the data, and after that the smaller run id.
        zh: 数字越小越优先，但 0 表示永不提升。优先级相同时，复制偏移量大的胜出，因为它的数据更全；再相同就选运行 ID 较小的。
    - when: { log: +failover-end }
      view: topology
      say:
        en: '{who} has pointed the other replicas at r2, one at a time as `parallel-syncs` says, so that they are never all resyncing at once.'
        zh: '{who} 已让其余从节点改为复制 r2。按照 `parallel-syncs` 的设置一次只切换一个，避免它们同时重新同步。'
    - when: { master: r1 }
      view: votes
      say:
        en: r2 has died too, and r1 takes over. Only r3 is left to follow it.
        zh: r2 也宕机了，由 r1 接任。现在只剩 r3 这一个从节点。
    - at: 17s
      say:
        en: Kill r1, and see what the sentinels do when the only replica has priority 0.
        zh: 模拟 r1 宕机，看看仅剩的从节点优先级为 0 时，哨兵会怎么做。
      goals:
        - say: { en: See a failover given up, zh: 看到故障转移被放弃 }
          when: { log: -failover-abort-no-good-slave }
      try:
        - { kill: r1 }
