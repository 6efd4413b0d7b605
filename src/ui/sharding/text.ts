import { countOf, formatCount, formatShare } from '../common/format.ts';
import { defineText } from '../text/text.ts';

const LIST = new Intl.ListFormat('en-GB');

export const SHARDING_TEXT = defineText({
  en: {
    title: 'Hash ring and hash slots',
    add: 'Add a node',
    kill: (name: string) => `Kill ${name}`,
    key: 'A key to look up',
    typeKey: 'Type a key…',
    more: 'More',
    keys: 'keys',
    node: 'Node to change',
    weight: (name: string) => `Weight of ${name}`,
    virtualNodes: (points: number) => `Virtual nodes on the ring: ${points} each`,
    cascade: 'Overloaded nodes fail too',
    remove: (name: string) => `Take ${name} out in good order`,
    undo: 'Undo the last change',
    startWith: (count: number) => `Start again with ${count} nodes`,
    names: { modulo: 'Modulo', ring: 'Hash ring', slots: 'Hash slots (Redis Cluster)' },
    unchanged: (keys: number, nodes: number) =>
      `The same ${formatCount(keys)} keys on ${countOf(nodes, 'node')}, three ways`,
    changes: {
      add: (name: string, _: number) => `Node ${name} has joined`,
      kill: (name: string, _: number) => `Node ${name} has died`,
      remove: (name: string, _: number) => `Node ${name} has been taken out`,
      weight: (name: string, weight: number) => `Node ${name} now has weight ${weight}`,
      move: (name: string, _: number) => `Node ${name} has moved on the ring`,
    },
    legend: {
      key: 'a key, in its node’s colour',
      stays: 'key stays',
      miss: 'miss: new node lacks its value',
      limit: 'a node’s limit',
      ghost: 'value left behind',
      carried: 'moved with its value',
    },
    rules: {
      modulo: (count: number) => `The key’s hash mod ${count} picks the bucket.`,
      moduloChanged: (was: number, count: number) =>
        `The bucket was hash mod ${was}. Now it is hash mod ${count}.`,
      none: 'No bucket is left.',
      ring: 'A key walks clockwise from its hash to the next node.',
      virtual: (points: number) => `Each node has ${points} points, and a key walks clockwise to the next.`,
      slots: 'The key’s hash picks one of 16,384 slots, and a table says who has it.',
    },
    routes: {
      modulo: (key: string, hash: number, bucket: number, count: number) =>
        `hash(${key}) = ${hash}, mod ${count} = ${bucket}:`,
      ring: (key: string, hash: number, position: number, _: number) =>
        `hash(${key}) = ${hash}, which is ${formatShare(position)} of the way round. Next is`,
      slots: (key: string, hash: number, slot: number, _: number) =>
        `CRC16(${key}) = ${hash}, mod 16384 = slot ${slot}. The table says`,
    },
    story: {
      walks: (key: string, node: string) => `${key} walks to ${node}`,
      walksNow: (key: string, node: string) => `${key} now goes to ${node},`,
      left: (node: string) => `but its value is on ${node}`,
      lost: (node: string) => `but its value went with ${node}`,
      drag: 'Drag a node to move it',
    },
    states: { new: 'new', dead: 'dead', gone: 'gone', unserved: 'no node' },
    from: (name: string) => `from ${name}`,
    was: (name: string) => `was ${name}`,
    slotCount: (count: number) => countOf(count, 'slot'),
    bucketCount: (count: number) => countOf(count, 'bucket'),
    keysPerNode: 'keys per node',
    ringNodes: 'Nodes on the ring. Up and Down choose one, and Left and Right move it',
    nodeAt: (name: string, share: string) => `${name}, ${share} of the way round`,
    pictures: {
      modulo: 'The keys in their nodes’ buckets',
      ring: 'The keys round the ring',
      slots: 'The table of slot ranges, with the keys in each',
    },
    figures: {
      outOf: (count: number, all: number) => `${count} of ${all}`,
      onFullest: 'on one node',
      balance: (ratio: string) => `The fullest has ${ratio}× its share.`,
      miss: 'keys miss',
      fell: (names: string) => `Overloaded and down: ${names}`,
      carried: (amount: string) => `${amount} moved, with slot and value.`,
      promoted: (replica: string) => `Its replica ${replica} takes over the slots.`,
      unmoved: 'No key has a new node.',
      reshuffled: 'The divisor has changed.',
      nearby: (name: string) => `Only keys next to ${name} are affected.`,
    },
    captions: {
      opening:
        'A hash turns a key’s name into a number, and the number picks its node. Add a node, and see how many keys are then looked for in the wrong place.',
      virtual: (points: number) =>
        `One point for each node cuts the ring unevenly, so here each has ${points}, called virtual nodes. Add a node, and see how many keys are then looked for in the wrong place.`,
      typed:
        'The diamond marks where each scheme looks for your key. Put part of the key in braces, as in {ada}:cart, and Redis Cluster hashes only that part.',
      tagged:
        'The part in braces is a hash tag. Redis Cluster hashes only that, so keys with the same tag share a slot. Modulo and the ring here hash the whole key.',
      add: (name: string, even: string) =>
        `A fair share for ${name} is ${even} of the keys. Modulo and the ring copy no values, so a key that moves is a miss. Told to rebalance, Redis Cluster moves slots with their keys.`,
      kill: (name: string, replica: string, count: number) =>
        `The ring loses only ${name}’s keys, but modulo reshuffles more. In Redis Cluster a standby copy, the replica ${replica}, soon takes over. Without one, ${countOf(count, 'key')} would be unreachable.`,
      remove: (name: string, _: string) =>
        `To modulo and the ring, a node that leaves is the same as one that dies. Redis Cluster first moves ${name}’s slots to the other nodes, keys and all.`,
      weight: (name: string, even: string) =>
        `Weight sets ${name}’s number of buckets, points or slots. For fair shares, ${even} of the keys have to move. Only Redis Cluster moves their values too.`,
      move: (name: string, _: string) =>
        `A node owns the stretch of ring that leads up to it. So moving ${name} trades keys only with its neighbours, and each traded key is a miss.`,
      overloaded: (schemes: string[]) =>
        `A node with more keys than its limit fails too, and stays down. That happened under ${LIST.format(schemes)}. Where its keys fall on other nodes, those can fail in turn.`,
    },
  },
  zh: {
    title: '哈希环与哈希槽',
    add: '添加节点',
    kill: (name) => `让 ${name} 宕机`,
    key: '要查找的 key',
    typeKey: '输入一个 key…',
    more: '更多',
    keys: '个 key',
    node: '要改变的节点',
    weight: (name) => `${name} 的权重`,
    virtualNodes: (points) => `环上的虚拟节点：每个节点 ${points} 个`,
    cascade: '过载的节点也会宕机',
    remove: (name) => `让 ${name} 有序下线`,
    undo: '撤销上一次改变',
    startWith: (count) => `用 ${count} 个节点重新开始`,
    names: { modulo: '取模', ring: '哈希环', slots: '哈希槽（Redis Cluster）' },
    unchanged: (keys, nodes) => `同样的 ${formatCount(keys)} 个 key，${nodes} 个节点，三种分法`,
    changes: {
      add: (name) => `节点 ${name} 加入了`,
      kill: (name) => `节点 ${name} 宕机了`,
      remove: (name) => `节点 ${name} 下线了`,
      weight: (name, weight) => `节点 ${name} 的权重变为 ${weight}`,
      move: (name) => `节点 ${name} 在环上移动了`,
    },
    legend: {
      key: 'key，颜色同它所在的节点',
      stays: 'key 没动',
      miss: '未命中：新节点没有它的值',
      limit: '节点的上限',
      ghost: '留在原处的值',
      carried: '连值一起迁移',
    },
    rules: {
      modulo: (count) => `key 的哈希值对 ${count} 取模，余数就是桶号。`,
      moduloChanged: (was, count) => `桶号原来是哈希值对 ${was} 取模，现在是对 ${count} 取模。`,
      none: '一个桶也不剩了。',
      ring: 'key 从自己的哈希值出发，顺时针走到下一个节点。',
      virtual: (points) => `每个节点有 ${points} 个点，key 顺时针走到下一个点。`,
      slots: 'key 的哈希值决定它在 16,384 个槽中的哪一个，再查表得到节点。',
    },
    routes: {
      modulo: (key, hash, bucket, count) => `hash(${key}) = ${hash}，mod ${count} = ${bucket}：`,
      ring: (key, hash, position) => `hash(${key}) = ${hash}，在环的 ${formatShare(position)} 处，下一个是`,
      slots: (key, hash, slot) => `CRC16(${key}) = ${hash}，mod 16384 = 槽 ${slot}，查表得`,
    },
    story: {
      walks: (key, node) => `${key} 走到 ${node}`,
      walksNow: (key, node) => `${key} 现在去 ${node}，`,
      left: (node) => `值却还在 ${node} 上`,
      lost: (node) => `值却随 ${node} 没了`,
      drag: '拖动节点试试',
    },
    states: { new: '新', dead: '宕机', gone: '下线', unserved: '无节点' },
    from: (name) => `来自 ${name}`,
    was: (name) => `原是 ${name}`,
    slotCount: (count) => `${formatCount(count)} 个槽`,
    bucketCount: (count) => `${count} 个桶`,
    keysPerNode: '各节点的 key 数',
    ringNodes: '环上的节点。上下键选择，左右键移动',
    nodeAt: (name, share) => `${name}，在环的 ${share} 处`,
    pictures: { modulo: '各节点桶里的 key', ring: '环上的 key', slots: '槽区间表，以及每个区间里的 key' },
    figures: {
      outOf: (count, all) => `${count} / ${all}`,
      onFullest: '在同一节点',
      balance: (ratio) => `最满的节点是应得的 ${ratio} 倍。`,
      miss: '的 key 未命中',
      fell: (names) => `过载宕机：${names}`,
      carried: (amount) => `迁移的 key：${amount}，值随槽一起走。`,
      promoted: (replica) => `从节点 ${replica} 接管了这些槽。`,
      unmoved: '没有 key 换节点。',
      reshuffled: '除数变了，余数也跟着变。',
      nearby: (name) => `只有 ${name} 旁边的 key 受影响。`,
    },
    captions: {
      opening:
        '哈希把 key 的名字变成一个数，每个客户端据此算出它在哪个节点。添加一个节点，看看有多少 key 会被找错地方。',
      virtual: (points) =>
        `每个节点只有一个点时，环分得很不均匀，所以这里每个节点有 ${points} 个点，叫作虚拟节点。添加一个节点，看看有多少 key 会被找错地方。`,
      typed:
        '菱形标出了每种方案去哪里找你的 key。把 key 的一部分放进花括号，如 {ada}:cart，Redis Cluster 就只对这部分求哈希。',
      tagged:
        '花括号里的部分是 hash tag。Redis Cluster 只对它求哈希，所以 tag 相同的 key 在同一个槽。这里的取模和哈希环则对整个 key 求哈希。',
      add: (name, even) =>
        `${name} 应得 ${even} 的 key。取模和哈希环不搬运值，换了节点的 key 都会未命中。Redis Cluster 做 rebalance 时，把槽连同其中的 key 和值一起迁移到新节点。`,
      kill: (name, replica, count) =>
        `哈希环只丢掉 ${name} 的 key，取模则把其余的也重新洗牌。Redis Cluster 不迁移任何槽：短暂中断后由从节点 ${replica} 接管。如果没有从节点，${formatCount(count)} 个 key 将无法访问。`,
      remove: (name) =>
        `对取模和哈希环来说，节点下线和宕机没有区别。Redis Cluster 则先把 ${name} 的槽连同 key 一起迁给其他节点。`,
      weight: (name, even) =>
        `权重决定 ${name} 有多少个桶、点或槽。要按权重分匀，${even} 的 key 需要移动。只有 Redis Cluster 会把值也一起搬走。`,
      move: (name) =>
        `节点拥有环上通向它的那一段。所以移动 ${name} 只会和相邻的节点交换 key，而每个被交换的 key 都会未命中。`,
      overloaded: (schemes) =>
        `key 数超过上限的节点也会宕机，并且不再恢复。这发生在了${schemes.join('、')}中。如果它的 key 压到别的节点上，那些节点可能接连宕机。`,
    },
  },
});

export type ShardingText = (typeof SHARDING_TEXT)['en'];
