version: 1
topology: { mode: standalone }
until: 1s
expect:
  - { master: m1 }
lesson:
  title: { en: 'Modulo, ring and slots', zh: 取模、哈希环与哈希槽 }
  summary:
    en: How many keys move when a node comes or goes.
    zh: 增减节点时，有多少键需要迁移。
  captions:
    - sharding: { nodes: 3, points: 1 }
      say:
        en: A hash turns a key's name into a number. Here are three ways to pick a node from that number. The simplest divides it by 3 and takes the remainder, which is called modulo. With a fourth node, how many keys does modulo move?
        zh: 哈希把键的名字变成一个数。这里有三种由这个数选出节点的方法，最简单的是对 3 取模。加入第四个节点时，取模法要迁移多少键？
      ask:
        choices:
          - { en: A quarter, zh: 四分之一 }
          - { en: Half, zh: 一半 }
          - { en: Three quarters, zh: 四分之三 }
        answer: 3
    - sharding: { nodes: 3, points: 1, change: add }
      say:
        en: Modulo moves nine keys of the twelve. Their values stay behind, so each is a miss. The ring moves only the two that the new node takes. Hash slots move three, and their values go with them.
        zh: 取模法让 12 个键中的 9 个换了节点，值却留在原处，所以每个都是一次未命中。哈希环只动了新节点接手的 2 个。哈希槽动了 3 个，而且值跟着一起走。
    - sharding: { nodes: 6, points: 1 }
      say:
        en: 'Consistent hashing puts nodes and keys on a ring of 2³² points, and a key goes to the next node clockwise. With one point per node the stretches are uneven, as the bars show for 4,000 keys.'
        zh: 一致性哈希把节点和键都放到 2³² 个点的环上，键归顺时针方向的下一个节点。每个节点只有一个点时，弧长很不均匀，这就是数据倾斜。
    - sharding: { nodes: 6, points: 1, cascade: true, change: kill }
      say:
        en: Worse, a dead node's keys all land on one neighbour. When overloaded nodes fail too, the failure runs round the ring.
        zh: 更糟的是，宕机节点的键会全部压到一个邻居身上。如果过载的节点也会宕机，故障就沿着环蔓延，形成雪崩。
    - sharding: { nodes: 6, points: 160, cascade: true, change: kill }
      say:
        en: With 160 virtual nodes each, the bars are nearly level, and the dead node's keys are spread over all the others. Nothing else fails.
        zh: 每个节点有 160 个虚拟节点后，数据基本均匀，宕机节点的键分散给了所有其他节点，不再有连锁故障。
    - sharding: { nodes: 3, change: double }
      say:
        en: 'A bigger machine gets a bigger weight: m1 now has twice the points, or twice the slots. Which of the three does Redis Cluster use?'
        zh: 更强的机器可以给更高的权重：m1 现在有两倍的虚拟节点，或两倍的槽。Redis Cluster 用的是哪一种？
      ask:
        choices:
          - { en: Modulo, zh: 取模 }
          - { en: Consistent hashing, zh: 一致性哈希 }
          - { en: Hash slots, zh: 哈希槽 }
        answer: 3
    - sharding: { nodes: 12, change: add }
      say:
        en: Slots, with no ring at all. A table says who owns each, so the shares can be made even and moved slot by slot. Try the controls yourself.
        zh: 是哈希槽，根本没有环。由一张表记录每个槽归谁，因此可以分得很均匀，也能逐个槽迁移。自己动手试试这些控件吧。
