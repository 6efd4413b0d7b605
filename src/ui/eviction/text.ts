import type { Census } from '../../lab/eviction/census.ts';
import type { Measure } from '../../lab/eviction/measures.ts';
import type { KeyState } from '../../lab/eviction/shelf.ts';
import { countOf, formatCount } from '../common/format.ts';
import { defineText } from '../text/text.ts';

const HOUR_SECONDS = 3600;
const DAY_SECONDS = 86_400;

/** Short enough for a place in the pool. A key that is past its TTL but still there has none left. */
export function formatAmount(measure: Measure, amount: number): string {
  const whole = Math.max(0, Math.round(amount));
  if (measure === 'frequency') return String(whole);
  if (whole < (measure === 'ttl' ? 60 : 1000)) return `${whole}\u00a0s`;
  if (whole < HOUR_SECONDS) return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, '0')}`;
  if (whole < 2 * DAY_SECONDS) return `${(whole / HOUR_SECONDS).toFixed(1)}\u00a0h`;
  return `${formatCount(whole / DAY_SECONDS)}\u00a0d`;
}

/** What stands under a key's name. */
export function detailOf(text: EvictionText, { measure }: Census, amount: number, state: KeyState): string {
  return state === 'exempt' ? text.noTtl : text.amounts[measure](formatAmount(measure, amount));
}

/** The labels of the picture and its controls. Its sentences are in `caption-text.ts`. */
export const EVICTION_TEXT = defineText({
  en: {
    add: 'Add a key',
    scan: 'Run a scan',
    endScan: 'End the scan',
    trend: 'New trend',
    more: 'More',
    policy: 'Eviction policy',
    keysFit: 'keys fit',
    steps: {
      sample: (count: number, haveTtl: boolean) =>
        `Pick ${count}${haveTtl ? ' with a TTL' : count === 1 ? ' key' : ' keys'} at random`,
      rank: {
        idle: 'Rank by idle time',
        unchanged: 'Rank by time since written',
        frequency: 'Rank by use count',
        ttl: 'Rank by time left',
      },
      evict: {
        idle: 'Evict the oldest candidate',
        unchanged: 'Evict the oldest candidate',
        frequency: 'Evict the least used candidate',
        ttl: 'Evict the one that expires first',
      },
      evictTop: 'Evict the top one',
      evictIt: 'Evict it, however popular',
    },
    briefSteps: { sample: 'Pick', rank: 'Rank', evict: 'Evict' },
    noSteps: 'No key is ever evicted',
    share: (part: number, whole: number) => `${formatCount(part)} of ${formatCount(whole)}`,
    lookedAt: 'keys looked at',
    readsHit: 'of reads hit',
    outOfMemory: 'out of memory',
    shelf: 'The keys in memory. Choose the one that you expect to be evicted.',
    full: (count: number) => `Memory is full: ${countOf(count, 'key')}`,
    overLimit: (count: number) => `Over the limit: ${countOf(count, 'key')}`,
    partly: (share: string, count: number) => `${share} full: ${countOf(count, 'key')}`,
    holds: (count: number) => `In memory: ${countOf(count, 'key')}`,
    drawn: (count: number) => `${formatCount(count)} are drawn`,
    whySample: [
      'Checking every key would be slow, so Redis looks at only a few',
      'checking all would be slow',
    ],
    server: (node: string) => `server ${node}`,
    amounts: {
      idle: (amount) => `idle ${amount}`,
      unchanged: (amount) => `age ${amount}`,
      frequency: (amount) => `count ${amount}`,
      ttl: (amount) => `TTL ${amount}`,
    } as Record<Measure, (amount: string) => string>,
    noTtl: 'no TTL',
    tags: { picked: 'picked', victim: 'evicted', left: 'last out', refused: 'refused', entered: 'new' },
    sent: 'on its way',
    needsRoom: 'over limit',
    replaces: (key: string) => `replaces ${key}`,
    entrance: 'New keys come in here',
    exit: 'Evicted keys go out here',
    emptyPool: 'Empty until an eviction',
    missedTag: { idle: 'oldest', unchanged: 'oldest', frequency: 'least used', ttl: 'soonest' },
    yourGuess: 'your guess',
    andMore: (count: number) => `+ ${formatCount(count)} more`,
    pool: 'Candidates',
    scores: { idle: 'idle', unchanged: 'age', frequency: 'count', ttl: 'TTL' },
    earlier: 'earlier',
    gone: 'gone',
    noPool: {
      random: 'There is no pool of candidates, because a random policy ranks nothing.',
      noeviction: 'There is no pool of candidates. Once memory is over the limit, writes are refused.',
    },
    legend: {
      fading: {
        idle: 'fainter: unused for longer',
        unchanged: 'fainter: written longer ago',
        frequency: 'fainter: used less often',
        ttl: 'fainter: expires sooner',
      },
      justRead: 'being read',
      exempt: 'no TTL, so never evicted',
      scanned: 'a page that the crawler read once',
      picked: 'picked now',
      entered: 'new key',
      gone: 'gone since',
      earlier: 'picked earlier',
      missed: {
        idle: 'truly oldest',
        unchanged: 'truly oldest',
        frequency: 'truly least used',
        ttl: 'truly first to expire',
      },
      spared: (what: string, isInPool: boolean) => `${what}, but ${isInPool ? 'outranked' : 'not picked'}`,
      wanted: 'a key that visitors read',
      displaced: 'the key that it pushed out',
    },
    scanPolicies: {
      'allkeys-lru': { name: 'LRU', rule: 'keeps what was read most recently' },
      'allkeys-lfu': { name: 'LFU', rule: 'keeps what is read most often' },
    },
    scanIs: 'A scan: a crawler reads many pages once each, and every page gets cached.',
    visitorsHit: 'of visitors’ reads hit',
    scanScore: (missed: number, reads: number, scanned: number, keys: number) =>
      `${formatCount(missed)} of ${formatCount(reads)} missed. The crawler took ${formatCount(scanned)} of ${countOf(keys, 'place')}.`,
    down: (node: string) => `${node} is not running, so it has no keys in memory.`,
    unlimited: 'no limit',
    notSet: (directive: string, reason: string) => `${directive} was not changed: ${reason}`,
    noLimit: 'No server has a maxmemory.',
    runAll: 'Run every policy beside this lab',
    hitRatio: 'Hit ratio',
    ofLate: (seconds: number) => `last ${seconds} s`,
    overall: 'overall',
    idealCaches: { fifo: 'FIFO', exactLru: 'exact LRU', optimum: 'optimum' },
    hint: 'Same requests for all. A scan’s own are not scored.',
  },
  zh: {
    add: '添加一个 key',
    scan: '全量扫描',
    endScan: '停止扫描',
    trend: '新热点',
    more: '更多',
    policy: '淘汰策略',
    keysFit: '个 key 的容量',
    steps: {
      sample: (count, haveTtl) => `随机抽 ${count} 个${haveTtl ? '带 TTL 的' : ''} key`,
      rank: {
        idle: '按空闲时间排序',
        unchanged: '按上次写入时间排序',
        frequency: '按访问计数排序',
        ttl: '按剩余时间排序',
      },
      evict: {
        idle: '淘汰最久未用的候选',
        unchanged: '淘汰最久未改的候选',
        frequency: '淘汰最少使用的候选',
        ttl: '淘汰最快过期的候选',
      },
      evictTop: '淘汰排最前的',
      evictIt: '不论冷热，直接淘汰',
    },
    briefSteps: { sample: '抽样', rank: '排序', evict: '淘汰' },
    noSteps: '从不淘汰任何 key',
    share: (part, whole) => `${formatCount(part)} / ${formatCount(whole)}`,
    lookedAt: '个 key 被查看',
    readsHit: '的读取命中',
    outOfMemory: '内存不足',
    shelf: '内存里的 key。选出你认为会被淘汰的那个。',
    full: (count) => `内存已满：${formatCount(count)} 个 key`,
    overLimit: (count) => `超出上限：${formatCount(count)} 个 key`,
    partly: (share, count) => `已用 ${share}：${formatCount(count)} 个 key`,
    holds: (count) => `内存里有 ${formatCount(count)} 个 key`,
    drawn: (count) => `只画出 ${formatCount(count)} 个`,
    whySample: ['逐个查看所有 key 太慢，所以 Redis 只看几个', '全部查看太慢'],
    server: (node) => `服务器 ${node}`,
    amounts: {
      idle: (amount) => `空闲 ${amount}`,
      unchanged: (amount) => `未改 ${amount}`,
      frequency: (amount) => `计数 ${amount}`,
      ttl: (amount) => `TTL ${amount}`,
    },
    noTtl: '无 TTL',
    tags: { picked: '被抽中', victim: '被淘汰', left: '最近淘汰', refused: '被拒绝', entered: '新来的' },
    sent: '发送中',
    needsRoom: '超出上限',
    replaces: (key) => `顶替 ${key}`,
    entrance: '新 key 从这里进',
    exit: '淘汰的从这里出',
    emptyPool: '淘汰之前是空的',
    missedTag: { idle: '最久未用', unchanged: '最久未改', frequency: '最少使用', ttl: '最快过期' },
    yourGuess: '你猜的',
    andMore: (count) => `另有 ${formatCount(count)} 个`,
    pool: '候选池',
    scores: { idle: '空闲', unchanged: '未改', frequency: '计数', ttl: 'TTL' },
    earlier: '之前的',
    gone: '已不在',
    noPool: {
      random: '没有候选池，因为随机策略不做排序。',
      noeviction: '没有候选池。内存一旦超出上限，写入就会被拒绝。',
    },
    legend: {
      fading: {
        idle: '越淡：越久没用',
        unchanged: '越淡：越久没改',
        frequency: '越淡：用得越少',
        ttl: '越淡：越快过期',
      },
      justRead: '正被读取',
      exempt: '没有 TTL，不会被淘汰',
      scanned: '爬虫只读过一次的页面',
      picked: '这次抽中',
      entered: '新 key',
      gone: '已不在',
      earlier: '之前抽中',
      missed: {
        idle: '真正最久未用',
        unchanged: '真正最久未改',
        frequency: '真正最少使用',
        ttl: '真正最快过期',
      },
      spared: (what, isInPool) => `${what}，但${isInPool ? '排名靠后' : '没被抽中'}`,
      wanted: '访客读取的 key',
      displaced: '被它挤掉的 key',
    },
    scanPolicies: {
      'allkeys-lru': { name: 'LRU', rule: '留下最近读过的' },
      'allkeys-lfu': { name: 'LFU', rule: '留下最常读的' },
    },
    scanIs: '全量扫描：爬虫把大量页面各读一遍，每个页面都被缓存下来。',
    visitorsHit: '的访客读取命中',
    scanScore: (missed, reads, scanned, keys) =>
      `${formatCount(reads)} 次中 ${formatCount(missed)} 次未命中，爬虫的页面占了 ${formatCount(scanned)} / ${formatCount(keys)} 个位置。`,
    down: (node) => `${node} 没有运行，内存里也就没有 key。`,
    unlimited: '无上限',
    notSet: (directive, reason) => `${directive} 没有修改成功：${reason}`,
    noLimit: '没有服务器设置了 maxmemory。',
    runAll: '在旁边运行每一种策略',
    hitRatio: '命中率',
    ofLate: (seconds) => `近 ${seconds} 秒`,
    overall: '全程',
    idealCaches: { fifo: 'FIFO', exactLru: '精确 LRU', optimum: '理论最优' },
    hint: '同样的请求，同样的内存。扫描本身的读取不计分。',
  },
});

export type EvictionText = (typeof EVICTION_TEXT)['en'];
