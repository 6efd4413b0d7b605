version: 1
topology:
  mode: cluster
  spares: 2
  config: { cluster-node-timeout: 5000, repl-diskless-sync-delay: 0 }
load:
  - { name: shop, rate: 100, keys: 2000, writes: 0.5 }
steps:
  - { at: 0.5s, cli: --cluster add-node n1 m1 }
  - {
      at: 6s,
      cli: --cluster reshard m1 --cluster-from all --cluster-to n1 --cluster-slots 1200 --cluster-yes,
    }
  - { at: 12s, cli: --cluster add-node n2 m1 --cluster-slave --cluster-master-id n1 }
until: 18s
expect:
  - { printed: Moving slot 0 from }
  - { printed: Moving slot 5461 from }
  - { printed: Moving slot 10923 from }
  - { error: MOVED, of: m1 }
  - { figure: errors, is: 0 }
  - { figure: lostWrites, is: 0 }
  - { log: 'sync: Finished with success', node: n2 }
lesson:
  title: { en: Grow a cluster under load, zh: 集群在线扩容 }
  summary:
    en: Add a node, move slots to it, and meet ASK.
    zh: 添加节点、迁移槽，认识 ASK 重定向。
  captions:
    - view: slots
      pane: console
      say:
        en: The shop keeps working while `redis-cli --cluster add-node` brings in the empty server n1. How many slots will it get by joining?
        zh: shop 照常运行，同时用 `redis-cli --cluster add-node` 加入空节点 n1。它加入后会分到多少槽？
      ask:
        choices:
          - { en: A quarter, zh: 四分之一 }
          - { en: None, zh: 一个也没有 }
        answer: 2
    - at: 5s
      say:
        en: Gossip has told everyone about n1, but slots move only when someone moves them. We will reshard 1,200. Which does each master give up?
        zh: Gossip 已让所有节点认识了 n1，但槽不会自己迁移。我们来迁移 1,200 个槽。每个主节点会交出哪些？
      ask:
        choices:
          - { en: Its lowest, zh: 编号最小的 }
          - { en: Its highest, zh: 编号最大的 }
        answer: 1
    - at: 8s
      say:
        en: 'The lowest go first, one slot at a time. While a slot is half moved, its old owner answers `ASK` for a key that it does not have: go there, this once.'
        zh: 从编号最小的开始，一次迁移一个槽。槽迁到一半时，原节点对自己没有的键回复 `ASK`，意思是“仅这一次，去那边问”。
    - when: { printed: Moving slot }
      say:
        en: Once a slot is handed over the answer is `MOVED`, and the client updates its map. The shop had {errors} errors, and lost {lostWrites} writes.
        zh: 槽移交完毕后，回复就变成 `MOVED`，客户端随之更新槽映射表。整个过程中 shop 出错 {errors} 次，丢失写入 {lostWrites} 次。
    - at: 17s
      when: { log: 'sync: Finished with success', node: n2 }
      say:
        en: "n2 has joined as n1's replica. Shrinking is the reverse: move the slots away, wait for that to end, and then delete the node."
        zh: n2 已作为 n1 的从节点加入。缩容则相反：先把槽迁走，等迁移结束，再删除节点。
      goals:
        - say: { en: Remove n1 from the cluster, zh: 把 n1 移出集群 }
          when: { printed: CLUSTER RESET SOFT }
      try:
        - redis-cli --cluster rebalance m1 --cluster-weight n1=0
        - redis-cli --cluster del-node m1 n1
