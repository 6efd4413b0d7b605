/** The lessons in order. Each is the file of its name in course/. */
export const CHAPTERS = [
  { title: { en: 'Start here', zh: '从这里开始' }, ids: ['sentinel-failover'] },
  {
    title: { en: 'One server', zh: '单机' },
    ids: ['data-types', 'counting', 'one-thread', 'queues', 'snapshots', 'append-only-file'],
  },
  { title: { en: 'Replication', zh: '主从复制' }, ids: ['replication-sync', 'stale-reads', 'sync-loop'] },
  {
    title: { en: 'Sentinel', zh: '哨兵' },
    ids: ['replica-choice', 'quorum-and-majority', 'split-brain', 'empty-restart'],
  },
  {
    title: { en: 'Sharding and Cluster', zh: '分片与集群' },
    ids: ['hash-ring', 'hash-slots', 'cluster-failover', 'cluster-down', 'resharding', 'stale-slot-map'],
  },
  {
    title: { en: 'Expiry and eviction', zh: '过期与淘汰' },
    ids: ['expiry', 'nothing-to-evict', 'eviction-policies'],
  },
  {
    title: { en: 'Caching', zh: '缓存' },
    ids: ['cache-filling', 'cache-penetration', 'cache-breakdown', 'cache-avalanche', 'hot-key'],
  },
  { title: { en: 'Locks', zh: '分布式锁' }, ids: ['lock-lease', 'lock-fencing', 'redlock'] },
];

export const LESSON_IDS = CHAPTERS.flatMap(({ ids }) => ids);

/** A lesson's scenario, as YAML. */
export async function lessonSource(id: string): Promise<string> {
  if (!LESSON_IDS.includes(id))
    throw new Error(`There is no lesson ${JSON.stringify(id)}. The lessons are ${LESSON_IDS.join(', ')}.`);
  return ((await import(`./course/${id}.yaml?raw`)) as { default: string }).default;
}
