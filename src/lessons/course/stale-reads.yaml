version: 1
topology: { mode: replication, replicas: 1 }
steps:
  - { at: 0.3s, run: SET price 10, node: m1, client: console }
  - { at: 1s, cut: [[m1], [r1]] }
  - { at: 1.5s, run: SET price 12, node: m1, client: console }
  - { at: 2s, run: GET price, node: r1, client: console }
  - { at: 3s, run: WAIT 1 500, node: m1, client: console }
  - { at: 4s, powerOff: m1 }
  - { at: 5s, run: SET price 15, node: r1, client: console }
until: 6s
expect:
  - { reply: SET price 12, is: OK }
  - { reply: GET price, is: 10 }
  - { reply: WAIT, is: 0 }
  - { reply: SET price 15, contains: READONLY }
lesson:
  title: { en: OK does not mean copied, zh: 返回 OK 不代表已复制 }
  summary:
    en: Stale reads, WAIT, and switching over by hand.
    zh: 读到旧数据、WAIT，以及手动主从切换。
  captions:
    - pane: console
      say:
        en: r1 copies m1. We will set a price of 10, and then cut the link between them.
        zh: r1 复制 m1。我们先把价格设为 10，然后切断它们之间的连接。
    - when: { reply: SET price 12 }
      say:
        en: 'm1 said OK to a price of 12 without waiting for anyone: replication is asynchronous. What will r1 answer to `GET price`?'
        zh: m1 没有等任何人，就对价格 12 回复了 OK，因为复制是异步的。r1 会怎样回答 `GET price`？
      ask:
        choices:
          - { en: '10', zh: '10' }
          - { en: '12', zh: '12' }
          - { en: An error, zh: 报错 }
        answer: 1
    - when: { reply: GET price }
      say:
        en: A stale read. r1 has no idea that it is behind. Even on a healthy link a replica lags a little.
        zh: 读到了旧数据。r1 并不知道自己已经落后。即使网络正常，从节点也总有一点延迟。
    - when: { reply: WAIT }
      say:
        en: '`WAIT 1 500` gave one replica 500 ms to confirm, and 0 did. It tells the client that the write is at risk, but does not undo it.'
        zh: '`WAIT 1 500` 用 500 毫秒等待一个从节点确认，结果是 0 个。它让客户端知道这次写入有风险，但不会回滚。'
    - when: { reply: SET price 15 }
      select: r1
      say:
        en: m1 has lost power. With no Sentinel, nothing happens by itself, and r1 refuses writes. Promote it, and see which price survived.
        zh: m1 断电了。没有哨兵，什么都不会自动发生，r1 也拒绝写入。请提升它，再看看留下的是哪个价格。
      goals:
        - say: { en: Make r1 a master, zh: 把 r1 提升为主节点 }
          when: { log: MASTER MODE enabled, node: r1 }
        - say: { en: Read the price, zh: 读取价格 }
          when: { all: [{ log: MASTER MODE enabled }, { reply: GET price }] }
      try:
        - REPLICAOF NO ONE
        - GET price
