# The second half is after redis/redis#6771.
version: 1
topology:
  mode: cluster
  config: { cluster-node-timeout: 2000, repl-diskless-sync-delay: 0 }
  nodes:
    m1: { host: a }
    r3: { host: a }
    m2: { host: b }
    r1: { host: b }
    m3: { host: c }
    r2: { host: c }
load:
  - { name: shop, rate: 30 }
steps:
  - { at: 1s, kill: m1 }
  - { at: 7s, kill: r1 }
  - { at: 11s, run: GET foo, node: m3, client: console }
  - { at: 12s, restart: r1 }
  - { at: 13s, restart: m1 }
  - { at: 20s, powerOff: b }
  - { at: 26s, run: GET foo, node: m3, client: console }
until: 27s
expect:
  - { log: Failover election won, node: r1, before: 7s }
  - { reply: GET foo, before: 12s, contains: CLUSTERDOWN }
  - { figure: errors, after: 18s, before: 20s, is: 0 }
  - { noLog: as failing, after: 20s }
  - { reply: GET foo, after: 20s, contains: CLUSTERDOWN }
lesson:
  title: { en: Three ways to stop a cluster, zh: 集群不可用的三种情形 }
  summary:
    en: A master with no replica, a whole shard, or half the masters.
    zh: 没有从节点的主节点宕机、整个分片宕机、半数主节点宕机。
  captions:
    - say:
        en: Three hosts each hold a master, and the replica of another master. Any one host can be lost. First, m1 crashes.
        zh: 三台主机上各有一个主节点，以及另一个主节点的从节点，丢掉任何一台都没关系。首先，m1 崩溃了。
    - when: { log: Failover election won }
      say:
        en: r1 has taken over, with no replica of its own. Now it dies too. Can m3 still serve its own keys?
        zh: r1 接管了，但它自己没有从节点。现在它也要宕机。m3 还能处理属于自己的键吗？
      ask:
        choices:
          - { en: 'Yes: they are not on r1', zh: 能，这些键不在 r1 上 }
          - { en: 'No', zh: 不能 }
        answer: 2
    - when: { reply: GET foo }
      pane: console
      say:
        en: Lose a whole shard, or a master with no replica, and some slots have nobody to serve them. By default, `cluster-require-full-coverage` then stops every node.
        zh: 整个分片宕机，或者没有从节点的主节点宕机，就会有槽无人负责。默认的 `cluster-require-full-coverage` 会让所有节点停止服务。
    - at: 19s
      say:
        en: Both are back, and all looks well. But r1 is still a master, so host b holds two. What if b loses power?
        zh: 两个节点都回来了，看起来一切正常。但 r1 仍是主节点，主机 b 上有两个主节点。如果 b 断电呢？
      ask:
        choices:
          - { en: Their replicas take over, zh: 它们的从节点接管 }
          - { en: The cluster stays down, zh: 集群一直不可用 }
        answer: 2
    - when: { reply: GET foo, after: 20s }
      view: gossip
      say:
        en: One master of three is no majority, so PFAIL never becomes FAIL, and two healthy replicas cannot be elected. After a failover, check where the masters are.
        zh: 三个主节点只剩一个，不够半数，PFAIL 永远变不成 FAIL，两个健康的从节点也无法当选。每次故障转移之后，都要检查主节点的分布。
    - view: topology
      say:
        en: An operator who is sure that b is dead can skip the vote. Do that, and press play.
        zh: 如果运维人员确信 b 已经宕机，可以跳过投票强制接管。试一试，然后按播放。
      goals:
        - say: { en: m3 says that the cluster is ok, zh: m3 报告集群恢复正常 }
          when: { log: 'state changed: ok', node: m3 }
      try:
        - { run: CLUSTER FAILOVER TAKEOVER, node: m1 }
        - { run: CLUSTER FAILOVER TAKEOVER, node: r2 }
