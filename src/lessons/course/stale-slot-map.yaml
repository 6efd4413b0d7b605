# After redis/lettuce#2082.
version: 1
topology:
  mode: cluster
  config: { cluster-node-timeout: 2000 }
load:
  - { name: careful, rate: 60, refresh: on-error }
  - { name: lazy, rate: 60, refresh: never }
steps:
  - { at: 1s, powerOff: m1 }
until: 14s
expect:
  - { master: r1 }
  - { figure: errors, of: careful, after: 9s, is: 0 }
  - { error: Timed out, of: lazy, after: 9s, atLeast: 50 }
lesson:
  title: { en: 'The cluster recovers, the client does not', zh: 集群恢复了，客户端却没有 }
  summary:
    en: 'A real incident: a slot map that is never refreshed.'
    zh: 真实事故：从不刷新的槽映射表。
  captions:
    - say:
        en: Both clients keep a map of slots to nodes, and follow `MOVED`. Only careful also reloads its map after an error. The host of m1 is about to lose power.
        zh: 两个客户端都缓存了槽到节点的映射表，也都遵循 `MOVED`。只有 careful 还会在出错后重新加载映射表。m1 的主机马上要断电。
    - when: { log: Failover election won }
      say:
        en: "{who} has taken over m1's slots, and the cluster is healthy again. Which clients will recover?"
        zh: '{who} 接管了 m1 的槽，集群恢复健康。哪些客户端会恢复？'
      ask:
        choices:
          - { en: Both, zh: 两个都会 }
          - { en: Only careful, zh: 只有 careful }
        answer: 2
    - at: 13s
      values:
        careful: { figure: errors, of: careful, after: 9s }
        lazy: { figure: errors, of: lazy, after: 9s }
      say:
        en: In the last 4 s, careful had {careful} errors and lazy had {lazy}. It waits for a `MOVED`, and a dead host sends none.
        zh: 最近 4 秒里，careful 出错 {careful} 次，lazy 出错 {lazy} 次。它在等 `MOVED`，可断电的主机什么也不会发。
    - say:
        en: Turn on topology refresh in your client library. Here, bring m1 back, so that it can send that `MOVED` at last.
        zh: 请在客户端库里开启拓扑刷新。在这里，可以让 m1 重新上电，好让它终于发出那个 `MOVED`。
      goals:
        - say: { en: m1 redirects the client, zh: m1 把客户端重定向走 }
          when: { error: MOVED, of: m1 }
      try:
        - { powerOn: m1 }
