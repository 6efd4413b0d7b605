version: 1
topology: { mode: standalone }
steps:
  - { at: 0.3s, run: LPOP jobs, node: m1, client: console }
  - { at: 1s, cli: BLPOP jobs 0, client: first }
  - { at: 1.2s, cli: BLPOP jobs 0, client: second }
  - { at: 2s, run: RPUSH jobs wash, node: m1, client: console }
  - { at: 3s, run: RPUSH jobs dry, node: m1, client: console }
  - { at: 4s, run: PUBLISH news hello, node: m1, client: console }
  - { at: 5s, run: XADD feed 1-1 text hello, node: m1, client: console }
  - { at: 5.5s, run: XREAD STREAMS feed 0, node: m1, client: console }
until: 6s
expect:
  - { reply: LPOP, is: null }
  - { printed: wash, before: 3s }
  - { printed: dry, after: 3s }
  - { reply: PUBLISH, is: 0 }
  - { reply: XREAD, contains: hello }
lesson:
  title: { en: 'Queues, Pub/Sub and streams', zh: 队列、发布订阅与 Stream }
  summary:
    en: Who gets a message, and what becomes of one that nobody hears.
    zh: 消息会交给谁？没人接收的消息又去了哪里？
  captions:
    - view: keys
      pane: console
      say:
        en: 'A list makes a queue: producers push at one end, and workers pop at the other.'
        zh: 列表可以当队列用：生产者从一端推入，消费者从另一端弹出。
    - when: { reply: LPOP, is: null }
      say:
        en: The queue is empty, so `LPOP` gives nil. A worker that polls must ask again and again. `BLPOP` waits instead.
        zh: 队列是空的，`LPOP` 返回 nil。轮询的消费者只能一遍遍地问，`BLPOP` 则会阻塞等待。
    - at: 1.5s
      say:
        en: Two workers now wait in `BLPOP` on the same list. One job is coming. Who gets it?
        zh: 两个消费者正用 `BLPOP` 等待同一个列表。马上会来一个任务，谁会拿到？
      ask:
        choices:
          - { en: The one who has waited longest, zh: 等得最久的那个 }
          - { en: Both, zh: 两个都拿到 }
          - { en: Only one client may wait, zh: 只允许一个客户端等待 }
        answer: 1
    - when: { printed: dry }
      say:
        en: The first waiter got `wash`, and the second got the next job. Now a message is published while nobody is subscribed. What becomes of it?
        zh: 先等的拿到了 `wash`，后等的拿到了下一个任务。现在要在没有订阅者时发布一条消息，它会怎样？
      ask:
        choices:
          - { en: It waits for a subscriber, zh: 等着订阅者来取 }
          - { en: It is gone, zh: 直接丢失 }
        answer: 2
    - when: { reply: PUBLISH }
      say:
        en: '`PUBLISH` answered 0 receivers, and made no key. Pub/Sub stores nothing: a subscriber that is away for a moment misses the message for good.'
        zh: '`PUBLISH` 返回 0 个接收者，也没有产生任何键。发布订阅不存储消息，订阅者哪怕只断开一会儿，也会永远错过。'
    - when: { reply: XREAD }
      say:
        en: A stream keeps its entries, so a late reader still got this one. A consumer group also remembers who has yet to acknowledge what.
        zh: Stream 会保留消息，晚来的读者也能读到。消费者组还会记录哪些消息尚未被确认。
      goals:
        - say: { en: 'Read the entry in a group, and acknowledge it', zh: 用消费者组读取并确认这条消息 }
          when: { reply: XACK, is: 1 }
      try:
        - XGROUP CREATE feed g 0
        - XREADGROUP GROUP g me STREAMS feed >
        - XACK feed g 1-1
