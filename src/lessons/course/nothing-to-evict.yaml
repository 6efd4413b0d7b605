# After opencollective/opencollective-api#10005. Scaled down to 2 MB.
version: 1
topology:
  mode: standalone
  config: { maxmemory: 2mb, maxmemory-policy: volatile-lru }
load:
  - { name: writer, rate: 50, writes: 1, valueSize: 8kb }
  - { name: reader, rate: 20, writes: 0 }
steps:
  - { at: 0.1s, run: SET precious 1, node: m1, client: console }
  - { at: 5s, run: CONFIG SET maxmemory-policy allkeys-lru, node: m1, client: console }
  - { at: 9s, run: GET precious, node: m1, client: console }
until: 10s
expect:
  - { error: OOM, of: writer, before: 5s }
  - { figure: evicted, before: 4.9s, is: 0 }
  - { figure: errors, of: reader, is: 0 }
  - { figure: errors, after: 5.2s, is: 0 }
  - { reply: GET precious, is: null }
lesson:
  title: { en: 'Full, with nothing to evict', zh: 内存满了，却没有键可淘汰 }
  summary:
    en: 'A real incident: what volatile and allkeys mean.'
    zh: 真实事故：volatile 和 allkeys 到底是什么意思。
  captions:
    - view: eviction
      pane: console
      say:
        en: m1 may use 2 MB, under the policy `volatile-lru`. The writer fills it with keys that have no TTL. What happens when it is full?
        zh: m1 最多使用 2 MB 内存，淘汰策略是 `volatile-lru`。writer 不断写入没有过期时间的键。内存满了会怎样？
      ask:
        choices:
          - { en: The oldest keys go, zh: 最久未用的键被淘汰 }
          - { en: Writes are refused, zh: 写入被拒绝 }
        answer: 2
    - at: 4.5s
      when: { error: OOM }
      say:
        en: '`volatile-*` policies evict only keys with a TTL. With none, writes get `OOM` and reads go on, just as under the default, `noeviction`.'
        zh: '`volatile-*` 策略只淘汰带过期时间的键。一个都没有时，写入会得到 `OOM`，读取照常，和默认的 `noeviction` 一样。'
    - at: 6s
      say:
        en: Under `allkeys-lru` the writes work again. At the start we set `precious`, with no TTL. Will it still be there?
        zh: 改成 `allkeys-lru` 后写入恢复了。一开始我们写过一个没有过期时间的键 `precious`，它还会在吗？
      ask:
        choices:
          - { en: 'Yes: it has no TTL', zh: 会，它没有过期时间 }
          - { en: 'No', zh: 不会 }
        answer: 2
    - when: { reply: GET precious }
      say:
        en: It was one of {evicted} keys evicted. `allkeys-*` may take any key, even a held lock or a Bloom filter, so keep those on another server than the cache.
        zh: 它是被淘汰的 {evicted} 个键之一。`allkeys-*` 可能淘汰任何键，包括正被持有的锁和布隆过滤器，所以不要把它们和缓存放在同一台服务器上。
