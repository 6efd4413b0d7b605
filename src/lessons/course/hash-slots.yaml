version: 1
topology: { mode: cluster, replicas: 0 }
steps:
  - { at: 0.3s, run: CLUSTER KEYSLOT foo, node: m1, client: console }
  - { at: 1s, run: SET foo 1, node: m1, client: console }
  - { at: 2s, run: CLUSTER KEYSLOT b, node: m1, client: console }
  - { at: 2.1s, run: CLUSTER KEYSLOT f, node: m1, client: console }
  - { at: 3s, run: MSET b 1 f 2, node: m1, client: console }
  - { at: 4s, run: 'MSET {b}:name Ada {b}:coins 10', node: m1, client: console }
until: 5s
expect:
  - { reply: CLUSTER KEYSLOT foo, is: 12182 }
  - { reply: SET foo, contains: MOVED 12182 }
  - { reply: CLUSTER KEYSLOT b, atMost: 5460 }
  - { reply: CLUSTER KEYSLOT f, atMost: 5460 }
  - { reply: MSET b, contains: CROSSSLOT }
  - { reply: 'MSET {b}', is: OK }
lesson:
  title: { en: 'Slots, MOVED and hash tags', zh: 哈希槽、MOVED 与哈希标签 }
  summary:
    en: Where a key lives in a cluster, and which keys can be used together.
    zh: 键在集群里住在哪，哪些键可以一起操作。
  captions:
    - view: slots
      say:
        en: Each cell is one of 16,384 slots, coloured by owner. Why that many? Every heartbeat carries its sender's slots as a bitmap, and this keeps it to 2 kB.
        zh: 每个格子是 16,384 个槽之一，颜色表示归属。为什么是这个数？每个心跳包都用位图携带发送者的槽，这样位图只有 2 KB。
    - when: { reply: CLUSTER KEYSLOT foo }
      pane: console
      say:
        en: A key's slot is its CRC16 modulo 16,384. `foo` is in 12182, which m3 owns. What if we ask m1 to set it?
        zh: 键的槽号是 CRC16 对 16,384 取模。`foo` 在 12182 号槽，归 m3 所有。如果让 m1 来写它呢？
      ask:
        choices:
          - { en: m1 passes it on, zh: m1 代为转发 }
          - { en: m1 says where to go, zh: m1 告诉你该找谁 }
        answer: 2
    - when: { reply: SET foo }
      say:
        en: Nodes never forward. `MOVED` names the owner, and a cluster client remembers it in its own slot map.
        zh: 节点从不转发。`MOVED` 指出槽的主人，集群客户端会把它记到自己的槽映射表里。
    - when: { reply: CLUSTER KEYSLOT f, after: 2s }
      say:
        en: '`b` and `f` are in different slots, but m1 owns both. Can one `MSET` write them?'
        zh: '`b` 和 `f` 在不同的槽，但都归 m1。一条 `MSET` 能同时写它们吗？'
      ask:
        choices:
          - { en: 'Yes: one node', zh: 能，在同一个节点上 }
          - { en: 'No: two slots', zh: 不能，是两个槽 }
        answer: 2
    - when: { reply: MSET b }
      say:
        en: '`CROSSSLOT`. Either slot could move away tomorrow, so sharing a node is not enough.'
        zh: '`CROSSSLOT`。任何一个槽明天都可能被迁走，所以仅仅在同一个节点上是不够的。'
    - when: { reply: 'MSET {b}' }
      say:
        en: If a key has braces, only what is inside is hashed. Within one slot, multi-key commands, transactions and Lua all work.
        zh: 如果键里有花括号，就只对括号内的部分计算哈希。在同一个槽内，多键命令、事务和 Lua 都能用。
      goals:
        - say: { en: Run a transaction on two keys, zh: 对两个键执行事务 }
          when: { reply: EXEC, contains: '11' }
      try:
        - MULTI
        - INCR {b}:coins
        - GET {b}:name
        - EXEC
