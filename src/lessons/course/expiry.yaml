version: 1
topology: { mode: standalone }
steps:
  - { at: 0, run: DEBUG SET-ACTIVE-EXPIRE 0, node: m1 }
  - { at: 0.3s, run: SET a 1 PX 500, node: m1, client: console }
  - { at: 0.4s, run: SET b 2 PX 500, node: m1, client: console }
  - { at: 0.5s, run: SET c 3 PX 500, node: m1, client: console }
  - { at: 2s, run: DBSIZE, node: m1, client: console }
  - { at: 3s, run: GET a, node: m1, client: console }
  - { at: 3.1s, run: DBSIZE, node: m1, client: console }
  - { at: 4s, run: DEBUG SET-ACTIVE-EXPIRE 1, node: m1 }
  - { at: 4.5s, run: DBSIZE, node: m1, client: console }
until: 5s
expect:
  - { reply: DBSIZE, before: 3s, is: 3 }
  - { reply: GET a, is: null }
  - { reply: DBSIZE, before: 4s, is: 2 }
  - { reply: DBSIZE, is: 0 }
lesson:
  title: { en: When does a key expire?, zh: 键到底什么时候被删除？ }
  summary:
    en: Lazy and active expiry, one at a time.
    zh: 分别看看惰性删除和定期删除。
  captions:
    - view: keys
      pane: console
      say:
        en: Redis removes expired keys in two ways. To see the first alone, we have switched the second off.
        zh: Redis 用两种方式删除过期键。为了单独观察第一种，我们先关掉了第二种。
    - at: 1.5s
      say:
        en: Three keys were given half a second to live, and that has passed. How many keys are in memory?
        zh: 三个键的存活时间都是半秒，现在已经过了。内存里还有几个键？
      ask:
        choices:
          - { en: '0', zh: '0' }
          - { en: '3', zh: '3' }
        answer: 2
    - when: { reply: DBSIZE }
      say:
        en: A key has no timer of its own, only a deadline written beside it.
        zh: 键并没有自己的定时器，只是旁边记着一个过期时间。
    - when: { reply: DBSIZE, is: 2 }
      say:
        en: 'Lazy expiry: `GET a` checked the deadline, deleted the key, and answered nil. Keys that nobody asks for would stay for ever.'
        zh: 惰性删除：`GET a` 检查了过期时间，删掉这个键并返回 nil。可没人访问的键就会一直留着。
    - when: { reply: DBSIZE, is: 0 }
      say:
        en: Active expiry is on again. Ten times a second it looks at a few keys with a TTL, and goes on for as long as many of them are stale. It found the other two.
        zh: 定期删除重新开启了。它每秒运行十次，每次抽查一批带过期时间的键，过期的比例高就继续抽查。剩下两个键就是它清理掉的。
