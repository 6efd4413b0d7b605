import { countOf, formatBytes, formatCount, formatDuration } from '../common/format.ts';
import { defineText } from '../text/text.ts';

/** A clause that says what holds at that value, and a sentence on what the setting is for. `name` is what `*` stands for. */
type Wording = readonly [clause: (value: unknown, name: string) => string | undefined, about: string];

/** As it was typed: "5 s", where a measured time would be "5.0 s". */
function time(value: unknown): string {
  return formatDuration(Number(value)).replace(/\.0(?=\s)/, '');
}

const bytes = (value: unknown): string => (Number(value) >= 0 ? formatBytes(Number(value)) : String(value));
const isOn = (value: unknown): boolean => value === 'yes';

/** The settings that a beginner is offered. Any other is shown by its name, as is a value that has no clause. */
export const SETTING_TEXT = defineText<Record<string, Wording | undefined>>({
  en: {
    seed: [
      (seed) => `the random seed is ${Number(seed)}`,
      'Every setting stays the same, and only chance differs.',
    ],
    'network.latency': [
      (ms) => `each message takes ${time(ms)}`,
      'On a slow network, copies lag behind and votes take longer.',
    ],
    'topology.sentinelConfig.down-after-milliseconds': [
      (ms) => `sentinels wait ${time(ms)} for an answer`,
      'This is how long a master may be silent before they suspect it.',
    ],
    'topology.config.cluster-node-timeout': [
      (ms) => `nodes wait ${time(ms)} for an answer`,
      'This is how long a node may be silent before the others suspect it.',
    ],
    'topology.config.min-replicas-to-write': [
      (count) =>
        Number(count) === 0
          ? 'a master writes even when alone'
          : `a master needs ${countOf(Number(count), 'replica')} to write`,
      'A master that is cut off from its replicas soon refuses writes, which would be lost.',
    ],
    'topology.quorum': [
      (count) =>
        Number(count) === 1 ? 'one sentinel’s word is enough' : `${Number(count)} sentinels must agree`,
      'A failover begins only when that many think that the master is down.',
    ],
    'topology.config.cluster-require-full-coverage': [
      (value) =>
        isOn(value) ? 'one lost shard stops the cluster' : 'healthy shards go on without a lost one',
      'A shard is a master with its replicas, and holds a share of the keys.',
    ],
    'topology.replicas': [
      (count) =>
        typeof count === 'number' ? `a master starts with ${countOf(count, 'replica')}` : undefined,
      'A replica keeps a copy of the data, and can take its master’s place.',
    ],
    'topology.config.appendonly': [
      (value) => (isOn(value) ? 'every write is logged to disk' : 'writes are not logged to disk'),
      'With that log, a server that restarts still has its latest data.',
    ],
    'topology.config.maxmemory-policy': [
      (policy) => `the eviction policy is ${String(policy)}`,
      'The policy chooses which key leaves when memory is full.',
    ],
    'topology.config.maxmemory-samples': [
      (count) => `each eviction looks at ${countOf(Number(count), 'key')}`,
      'A larger sample finds a better key to evict, and takes more work.',
    ],
    'topology.config.repl-backlog-size': [
      (size) => `the backlog holds ${bytes(size)}`,
      'A replica that has missed more than that must copy all the data again.',
    ],
    'topology.cpu': [
      (times) =>
        Number(times) >= 2 && Number.isInteger(times)
          ? `servers are slowed ${formatCount(Number(times))} times`
          : undefined,
      'A faster server gets through its queue sooner.',
    ],
    'locks.lease': [
      (ms) => `the lock expires after ${time(ms)}`,
      'Once it has expired, another worker can take it, even if the first is still at work.',
    ],
    'locks.kind': [
      (kind) => (kind === 'watchdog' ? 'a watchdog renews the lock' : `the lock is of kind ${String(kind)}`),
      'A second thread keeps the lock from expiring while its worker runs.',
    ],
    'locks.fencing': [
      (how) =>
        how === 'none'
          ? 'the store takes any write'
          : how === 'incr'
            ? 'the store refuses an old holder'
            : undefined,
      'Each holder of the lock gets a higher number, which the store can check.',
    ],
    'app.database.hotQuery': [
      (ms) => `the hot item’s query takes ${time(ms)}`,
      'The cache stays empty until that query has its answer.',
    ],
    'app.database.query': [
      (ms) => `a query takes ${time(ms)}`,
      'A quicker database can answer more misses each second.',
    ],
    'app.traffic.*.rate': [
      (rate, name) => `traffic from ${name} is ${countOf(Number(rate), 'request')} a second`,
      'The fewer requests there are, the fewer miss while an item is not cached.',
    ],
    'app.remedies.cacheNull': [
      (value) => (value ? 'the cache remembers “no such row”' : undefined),
      'A second request for a missing id then stops at Redis.',
    ],
    'app.remedies.bloom': [
      (value) => (value ? 'a Bloom filter checks each id first' : undefined),
      'The filter can tell that most missing ids do not exist, without asking the database.',
    ],
    'load.*.timeout': [
      (ms, name) => `${name} gives up after ${time(ms)}`,
      'A request that is stuck in a queue for that long fails.',
    ],
    'topology.sentinels': [
      (count) => `the deployment has ${countOf(Number(count), 'sentinel')}`,
      'A leader needs the votes of more than half of them.',
    ],
    'app.database.cores': [
      (count) => `the database has ${countOf(Number(count), 'core')}`,
      'Each core works on one query at a time.',
    ],
    'app.ttl': [
      (ms) => `cached items last ${time(ms)}`,
      'An item that has expired must be read from the database again.',
    ],
  },
  zh: {
    seed: [(seed) => `随机种子是 ${Number(seed)}`, '所有设置都不变，只有运气不同。'],
    'network.latency': [(ms) => `每条消息耗时 ${time(ms)}`, '网络慢时，副本会落后，投票也更久。'],
    'topology.sentinelConfig.down-after-milliseconds': [
      (ms) => `哨兵等待回应 ${time(ms)}`,
      '主节点沉默这么久之后，哨兵才会怀疑它。',
    ],
    'topology.config.cluster-node-timeout': [
      (ms) => `节点等待回应 ${time(ms)}`,
      '一个节点沉默这么久之后，其他节点才会怀疑它。',
    ],
    'topology.config.min-replicas-to-write': [
      (count) =>
        Number(count) === 0 ? '主节点没有从节点也能写入' : `主节点要有 ${Number(count)} 个从节点才能写入`,
      '与从节点失联的主节点可以拒绝那些注定会丢失的写入。',
    ],
    'topology.quorum': [
      (count) => `需要 ${Number(count)} 个哨兵同意`,
      '有这么多哨兵认为主节点已下线，故障转移才会开始。',
    ],
    'topology.config.cluster-require-full-coverage': [
      (value) => (isOn(value) ? '一个分片失效，整个集群就停止服务' : '一个分片失效，其他分片继续服务'),
      '一个分片是一个主节点加上它的从节点，保存一部分 key。',
    ],
    'topology.replicas': [
      (count) => (typeof count === 'number' ? `每个主节点起初有 ${count} 个从节点` : undefined),
      '从节点保存数据的副本，并且可以接替主节点。',
    ],
    'topology.config.appendonly': [
      (value) => (isOn(value) ? '每次写入都记到磁盘' : '写入不记到磁盘'),
      '有了这份日志，服务器重启后仍有最新的数据。',
    ],
    'topology.config.maxmemory-policy': [
      (policy) => `淘汰策略是 ${String(policy)}`,
      '内存满时，由淘汰策略决定哪个 key 离开。',
    ],
    'topology.config.maxmemory-samples': [
      (count) => `每次淘汰采样 ${Number(count)} 个 key`,
      '采样越多，选出的 key 越合适，开销也越大。',
    ],
    'topology.config.repl-backlog-size': [
      (size) => `积压缓冲区能装 ${bytes(size)}`,
      '从节点错过的数据超过这个量，就得重新复制全部数据。',
    ],
    'topology.cpu': [
      (times) =>
        Number(times) >= 2 && Number.isInteger(times)
          ? `服务器被放慢 ${formatCount(Number(times))} 倍`
          : undefined,
      '服务器越快，队列消化得越快。',
    ],
    'locks.lease': [
      (ms) => `锁在 ${time(ms)} 后过期`,
      '锁过期后，即使持有者还在干活，别的工作进程也能拿到它。',
    ],
    'locks.kind': [
      (kind) => (kind === 'watchdog' ? '看门狗给锁续期' : `锁的类型是 ${String(kind)}`),
      '只要工作进程还在运行，另一个线程就不让锁过期。',
    ],
    'locks.fencing': [
      (how) => (how === 'none' ? '存储接受任何写入' : how === 'incr' ? '存储拒绝过期的持有者' : undefined),
      '每个持锁者都会拿到一个更大的编号，存储可以据此检查。',
    ],
    'app.database.hotQuery': [
      (ms) => `热点数据的查询耗时 ${time(ms)}`,
      '在这个查询返回之前，缓存里一直没有它。',
    ],
    'app.database.query': [(ms) => `一次查询耗时 ${time(ms)}`, '数据库越快，每秒能应付的未命中就越多。'],
    'app.traffic.*.rate': [
      (rate, name) => `${name} 每秒发来 ${formatCount(Number(rate))} 个请求`,
      '请求越少，缓存缺失期间未命中的请求就越少。',
    ],
    'app.remedies.cacheNull': [
      (value) => (value ? '缓存记住“没有这一行”' : undefined),
      '再次查询这个不存在的 id，到 Redis 就结束了。',
    ],
    'app.remedies.bloom': [
      (value) => (value ? '先用布隆过滤器检查每个 id' : undefined),
      '过滤器不必询问数据库，就能认出大多数不存在的 id。',
    ],
    'load.*.timeout': [(ms, name) => `${name} 等待 ${time(ms)} 就放弃`, '在队列里卡了这么久的请求会失败。'],
    'topology.sentinels': [(count) => `一共有 ${Number(count)} 个哨兵`, '领导者需要得到过半哨兵的选票。'],
    'app.database.cores': [(count) => `数据库有 ${Number(count)} 个核`, '每个核同一时间只处理一个查询。'],
    'app.ttl': [(ms) => `缓存项保留 ${time(ms)}`, '过期的缓存项必须重新从数据库读取。'],
  },
});
