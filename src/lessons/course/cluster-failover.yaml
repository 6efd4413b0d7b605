version: 1
topology:
  mode: cluster
  replicas: 2
  config: { cluster-node-timeout: 5000 }
load:
  - { name: shop, rate: 90, writes: 0.5 }
steps:
  - { at: 1s, cut: [[m1], [r4]] }
  - { at: 1.5s, cut: [[m1], [r1]] }
  - { at: 2s, kill: m1 }
until: 14s
expect:
  - { log: [as failing, 'rank #', Failover election won] }
  - { log: 'rank #0', node: r1 }
  - { log: 'rank #1', node: r4 }
  - { master: r1 }
  - { figure: lostWrites, atLeast: 1 }
lesson:
  title: { en: Gossip and a cluster's election, zh: Gossip 与集群选举 }
  summary:
    en: From PFAIL to FAIL to a new master, with no sentinels.
    zh: 从 PFAIL 到 FAIL 再到新主节点，不需要哨兵。
  captions:
    - view: gossip
      say:
        en: A cluster has no sentinels and no seed node. Every node pings every other, and each ping carries gossip about a few more. Once time runs, each moving dot is one of these heartbeats.
        zh: 集群没有哨兵，也没有种子节点。每个节点都会 PING 其他所有节点，每个 PING 还捎带另外几个节点的状态。时间开始走之后，每个移动的小点就是一个这样的心跳。
    - at: 2s
      say:
        en: m1 lost its link to r4, then to r1, and has now died. How will a suspicion reach the others?
        zh: m1 先后与 r4、r1 断开，现在又宕机了。对它的怀疑会怎样传到其他节点？
      ask:
        choices:
          - { en: By a broadcast, zh: 立即广播 }
          - { en: On ordinary pings, zh: 搭普通 PING 的便车 }
        answer: 2
    - when: { log: as failing }
      say:
        en: When its ping had gone 5 s unanswered, each node marked m1 PFAIL by itself, and gossiped that. {who} has now counted a majority of the masters, and marks it FAIL. Only FAIL is broadcast.
        zh: PING 超过 5 秒没有回应后，各节点自行把 m1 标记为 PFAIL（疑似下线），并通过 Gossip 传播。{who} 发现过半数主节点都这么认为，于是标记为 FAIL。只有 FAIL 才会广播。
    - when: { log: Start of election delayed, atLeast: 2 }
      view: votes
      say:
        en: Each replica waits 500 ms, plus up to 500 at random, plus its rank times 1,000. r1 has more of m1's data than r4, so it has rank 0 and asks first.
        zh: 每个从节点等待 500 毫秒，加上最多 500 毫秒的随机值，再加上排名乘以 1,000 毫秒。r1 的数据比 r4 新，排名为 0，所以先发起选举。
    - when: { log: Failover election won }
      say:
        en: Only masters vote, once per epoch, and {who} has two of the three. That looks like Raft. So is every acknowledged write safe?
        zh: 只有主节点能投票，每个纪元一票，{who} 拿到了三票中的两票。这看起来很像 Raft。那么已确认的写入都安全吗？
      ask:
        choices:
          - { en: 'Yes', zh: 是的 }
          - { en: 'No', zh: 不是 }
        answer: 2
    - at: 12s
      view: replication
      select: r1
      say:
        en: '{lostWrites} writes are lost: those that m1 took after it lost r1. There are epochs and votes, but no write waits for a majority.'
        zh: 丢了 {lostWrites} 次写入，就是 m1 与 r1 断开之后接收的那些。集群有纪元和投票，但写入从不等待多数派确认。
