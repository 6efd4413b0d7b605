import type { Translated } from '../text/text.ts';

/** A lab as the menu and the home page offer it. */
export interface Lab {
  /** Its page is `#/ID`. */
  id: string;
  title: Translated<string>;
  /** What a visitor comes to it to find out. */
  question?: Translated<string>;
}

export interface LabGroup {
  title: Translated<string>;
  labs: readonly Required<Lab>[];
  /** Variations for those who want more, which only the menu lists. */
  further?: readonly Lab[];
}

/** The labs, by what a visitor came for. */
export const LAB_GROUPS: readonly LabGroup[] = [
  {
    title: { en: 'When a server dies', zh: '服务器宕机时' },
    labs: [
      {
        id: 'sentinel',
        title: { en: 'Kill and recover', zh: '宕机与恢复' },
        question: {
          en: 'What becomes of my data if the master dies?',
          zh: '主节点宕机后，我的数据会怎样？',
        },
      },
      {
        id: 'votes',
        title: { en: 'Sentinel votes', zh: '哨兵投票' },
        question: { en: 'Who decides that a master is dead?', zh: '谁来认定主节点已经宕机？' },
      },
      {
        id: 'sync',
        title: { en: 'Full and partial sync', zh: '全量与部分同步' },
        question: { en: 'How does a replica catch up?', zh: '从节点怎样追上主节点？' },
      },
    ],
  },
  {
    title: { en: 'Many servers, one data set', zh: '多台服务器，一份数据' },
    further: [{ id: 'growth', title: { en: 'Growing a cluster', zh: '集群扩容与缩容' } }],
    labs: [
      {
        id: 'ring',
        title: { en: 'Ring and slots', zh: '哈希环与哈希槽' },
        question: { en: 'Which node holds this key?', zh: '这个 key 存在哪个节点上？' },
      },
      {
        id: 'gossip',
        title: { en: 'Gossip', zh: 'Gossip 传播' },
        question: { en: 'How does news cross a cluster?', zh: '消息怎样传遍整个集群？' },
      },
      {
        id: 'cluster',
        title: { en: 'Cluster failover', zh: '集群故障转移' },
        question: { en: 'How does a cluster replace a master?', zh: '集群怎样换掉宕机的主节点？' },
      },
    ],
  },
  {
    title: { en: 'When a cache fails', zh: '缓存失守时' },
    further: [{ id: 'cache', title: { en: 'The whole shop', zh: '完整的商店' } }],
    labs: [
      {
        id: 'stampede',
        title: { en: 'Cache stampede', zh: '缓存击穿' },
        question: { en: 'What if a popular key expires?', zh: '热点 key 过期了会怎样？' },
      },
      {
        id: 'penetration',
        title: { en: 'Cache penetration', zh: '缓存穿透' },
        question: { en: 'What if the key never existed?', zh: '如果 key 根本不存在呢？' },
      },
      {
        id: 'avalanche',
        title: { en: 'Cache avalanche', zh: '缓存雪崩' },
        question: { en: 'What if every key expires at once?', zh: '所有 key 同时过期会怎样？' },
      },
    ],
  },
  {
    title: { en: 'When there is not enough to go round', zh: '资源不够分时' },
    further: [{ id: 'redlock', title: { en: 'Redlock', zh: 'Redlock' } }],
    labs: [
      {
        id: 'eviction',
        title: { en: 'Eviction', zh: '内存淘汰' },
        question: { en: 'Which key leaves when memory is full?', zh: '内存满了，哪个 key 被淘汰？' },
      },
      {
        id: 'hot-key',
        title: { en: 'Hot key', zh: '热点 key' },
        question: { en: 'Can one key slow down all the others?', zh: '一个 key 会拖慢其他所有 key 吗？' },
      },
      {
        id: 'locks',
        title: { en: 'Locks', zh: '分布式锁' },
        question: { en: 'Can two workers both hold the lock?', zh: '两个工作进程会同时持有锁吗？' },
      },
    ],
  },
  {
    title: { en: 'When the code is yours', zh: '换成你自己的代码' },
    labs: [
      {
        id: 'code',
        title: { en: 'Your code in a failover', zh: '故障转移中的代码' },
        question: { en: 'What does my ioredis code go through?', zh: '我的 ioredis 代码会经历什么？' },
      },
      {
        id: 'cache-code',
        title: { en: 'Write a cache', zh: '自己写缓存' },
        question: { en: 'Can my get(id) stop a stampede?', zh: '我的 get(id) 挡得住缓存击穿吗？' },
      },
      {
        id: 'lock-code',
        title: { en: 'Write a lock', zh: '自己写锁' },
        question: { en: 'Which fault breaks my lock?', zh: '哪种故障会攻破我的锁？' },
      },
    ],
  },
];

export function labAt(pageId: string): Lab | undefined {
  return LAB_GROUPS.flatMap(({ labs, further = [] }) => [...labs, ...further]).find(
    ({ id }) => id === pageId,
  );
}
