# After Jepsen's analysis of Redis.
version: 1
topology:
  mode: sentinel
  sentinelConfig: { down-after-milliseconds: 2000 }
  nodes:
    r1: { config: { replica-priority: 10 } }
load:
  - { name: shop, rate: 40, writes: 1 }
steps:
  - { at: 1s, cut: [[m1, shop], [r1, r2, s1, s2, s3]] }
  - { at: 8s, heal: all }
until: 28s
expect:
  - { log: [+switch-master, +convert-to-slave] }
  - { figure: errors, before: 8s, is: 0 }
  - { figure: twoMasters, atLeast: 10s }
  - { figure: lostWrites, atLeast: 500 }
lesson:
  title: { en: Split brain, zh: 脑裂 }
  summary:
    en: Two masters at once, and acknowledged writes that vanish.
    zh: 同时出现两个主节点，已确认的写入凭空消失。
  captions:
    - say:
        en: The network is about to split, with m1 and the shop on one side, and all the rest on the other. What will the shop see?
        zh: 网络马上要分区：m1 和 shop 在一边，其余节点在另一边。shop 会看到什么？
      ask:
        choices:
          - { en: Errors, zh: 报错 }
          - { en: Nothing wrong, zh: 一切正常 }
        answer: 2
    - when: { log: +switch-master }
      say:
        en: The majority has promoted {master}, but m1 does not know, and goes on saying OK. There are two masters. When the network heals, what becomes of m1's writes?
        zh: 多数派一侧提升了 {master}，但 m1 毫不知情，继续回复 OK。现在有两个主节点。网络恢复后，m1 上的写入会怎样？
      ask:
        choices:
          - { en: They are merged, zh: 被合并 }
          - { en: They are thrown away, zh: 被丢弃 }
        answer: 2
    - when: { log: 'sync: Finished with success', node: m1 }
      view: replication
      say:
        en: m1 was made a replica, and replaced its data with a copy from {master}. {lostWrites} acknowledged writes are gone.
        zh: m1 被降为从节点，用 {master} 的数据覆盖了自己。{lostWrites} 次已确认的写入丢失了。
    - say:
        en: 'There were two masters for {twoMasters}, longer than the split itself: a sentinel waits some seconds before it demotes a master that has come back.'
        zh: 双主状态持续了 {twoMasters}，比分区本身还久：哨兵要等上若干秒，才会把重新出现的旧主节点降级。
    - view: topology
      select: r1
      say:
        en: '`min-replicas-to-write` bounds the loss: a master that has not heard from enough replicas refuses writes. Set it on {master}, cut that off from its replicas, and wait 10 s.'
        zh: '`min-replicas-to-write` 能限制损失：主节点联系不上足够的从节点时就拒绝写入。在 {master} 上设置它，再把它与从节点隔开，等待 10 秒。'
      goals:
        - say: { en: The shop is told `NOREPLICAS`, zh: shop 收到 `NOREPLICAS` }
          when: { error: NOREPLICAS }
      try:
        - CONFIG SET min-replicas-to-write 1
        - { cut: [[r1], [m1, r2]] }
