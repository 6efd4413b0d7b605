version: 1
topology:
  mode: sentinel
  sentinelConfig: { down-after-milliseconds: 5000 }
load:
  - { name: shop, rate: 200, keys: 1000, writes: 0.2 }
steps:
  - { at: 3s, kill: m1 }
  - { at: 14s, restart: m1 }
until: 36s
expect:
  - { log: [+sdown master, +odown, +elected-leader, +selected-slave, +switch-master, +convert-to-slave] }
  - { master: [r1, r2] }
  - { figure: outage, atLeast: 5s, atMost: 9s }
lesson:
  title: { en: Lose a master, zh: 主节点宕机之后 }
  summary:
    en: Sentinel notices, agrees, elects and promotes. Watch every step.
    zh: 哨兵如何发现、确认、选举并完成故障转移，一步一步看清楚。
  captions:
    - say:
        en: The shop uses the master m1, which r1 and r2 copy. Three sentinels watch. Each sends every node a PING each second and a hello every 2 s, and asks for INFO every 10 s.
        zh: shop 读写主节点 m1，r1 和 r2 复制它。三个哨兵负责监控：每秒向各节点发一次 PING，每 2 秒发一次 hello，每 10 秒发一次 INFO。
    - at: 3s
      say:
        en: m1 has just been killed, and its connections closed at once. When will a sentinel call it down?
        zh: m1 刚刚宕机，它的连接立刻断开了。哨兵什么时候会判定它下线？
      ask:
        choices:
          - { en: At once, zh: 立刻 }
          - { en: At the next PING, zh: 下一次 PING 时 }
          - { en: When a timeout runs out, zh: 等到超时之后 }
        answer: 3
    - when: { log: +sdown master }
      say:
        en: '{who} has had no answer for `down-after-milliseconds`, 5 s here and 30 s by default. It holds m1 subjectively down. That is one opinion, so it asks the others.'
        zh: '{who} 在 `down-after-milliseconds`（这里是 5 秒，默认 30 秒）内没有收到回复，判定 m1 主观下线。这只是一家之言，所以它去询问其他哨兵。'
    - when: { log: +odown }
      view: votes
      say:
        en: '{who} now counts the quorum of 2, so m1 is objectively down. Next the sentinels vote. For what?'
        zh: '{who} 确认认同者达到了 quorum（2 个），m1 客观下线。接下来哨兵要投票。它们选的是什么？'
      ask:
        choices:
          - { en: The new master, zh: 新的主节点 }
          - { en: A leader among themselves, zh: 哨兵中的领导者 }
        answer: 2
    - when: { log: +elected-leader }
      say:
        en: '{who} is the leader. A sentinel has one vote per epoch and the winner needs a majority, so an epoch never has two leaders.'
        zh: '{who} 当选领导者。每个哨兵在一个纪元里只有一票，当选又需要过半数，所以同一纪元不会有两个领导者。'
    - when: { log: +promoted-slave }
      say:
        en: '{who} alone ranked the replicas and sent the best one `REPLICAOF NO ONE`. It will now point the other at it.'
        zh: '{who} 独自给从节点排序，向最合适的那个发送了 `REPLICAOF NO ONE`。接着它会让另一个从节点改为复制新主节点。'
    - at: 13s
      when: { log: +switch-master }
      view: topology
      say:
        en: The shop asked a sentinel for the master's address, and now uses {master}. It was down for {outage}, mostly the timeout. What will m1 be when it restarts?
        zh: shop 向哨兵询问主节点地址，现在连的是 {master}。服务中断了 {outage}，大部分耗在超时上。m1 重启后会是什么角色？
      ask:
        choices:
          - { en: The master again for good, zh: 重新当回主节点 }
          - { en: A replica at once, zh: 立刻成为从节点 }
          - { en: A master at first and then a replica, zh: 先是主节点，之后变成从节点 }
        answer: 3
    - when: { log: +convert-to-slave }
      say:
        en: m1 woke up as a master, as its own config says. Only now, some 10 s later, does {who} make it a replica of {master}.
        zh: m1 按自己的配置文件以主节点身份启动。直到大约 10 秒后的现在，{who} 才把它改成 {master} 的从节点。
    - when: { log: Finished with success, node: m1 }
      say:
        en: m1 has copied {master}, and all is whole again. Your turn. Kill the new master with the red button, press play, and see whether the shop survives again.
        zh: m1 已完成对 {master} 的复制，一切恢复如初。轮到你了：用红色按钮让新的主节点宕机，按下播放，看看 shop 能否再次恢复。
      goals:
        - { say: { en: Kill a node, zh: 模拟一个节点宕机 }, when: { did: kill } }
        - { say: { en: Cause a second failover, zh: 引发第二次故障转移 }, when: { log: +switch-master } }
