import type { Measure } from '../../lab/eviction/measures.ts';
import type { MemoryCondition } from '../../lab/probes/eviction.ts';
import { countOf, formatCount, plural } from '../common/format.ts';
import { defineText } from '../text/text.ts';

const HOUR_SECONDS = 3600;
const DAY_SECONDS = 86_400;

/** Short enough for one of the pool's 16 places. A key that is past its TTL but still there has none left. */
export function formatAmount(measure: Measure, amount: number): string {
  if (measure === 'frequency') return `f\u00a0${amount}`;
  if (amount < 999.5) return `${Math.max(0, Math.round(amount))}\u00a0s`;
  if (amount < 2 * DAY_SECONDS) return `${(amount / HOUR_SECONDS).toFixed(1)}\u00a0h`;
  return `${formatCount(amount / DAY_SECONDS)}\u00a0d`;
}

type Conditions = Record<MemoryCondition, (node: string, used: string, limit: string) => string>;

export const EVICTION_TEXT = defineText({
  en: {
    scan: 'Scan',
    endScan: 'End scan',
    trend: 'New trend',
    axes: {
      idle: 'seconds idle',
      frequency: 'LFU counter',
      ttl: 'seconds to live',
    } satisfies Record<Measure, string>,
    chart: 'The keys, by how ready they are to go',
    keys: (count: number, haveTtl: boolean, perDot: number) =>
      `${countOf(count, 'key')}${haveTtl ? ' with a TTL' : ''}${perDot > 1 ? `, ${perDot} to a dot` : ''}`,
    sample: 'Sample',
    pool: 'Pool',
    victim: 'Victim',
    exactLru: 'Exact LRU',
    previous: 'Previous eviction',
    next: 'Next eviction',
    evicts: (key: string, amount: string) => `Redis evicts ${key} (${amount}).`,
    atRandom: (key: string) => `Redis evicts ${key}, at random.`,
    usedSince: 'It was used after it was sampled.',
    agrees: 'So would exact LRU.',
    differs: (key: string, amount: string) => `Exact LRU would take ${key} (${amount}).`,
    ofBurst: (index: number, count: number) =>
      `Eviction ${formatCount(index)} of ${formatCount(count)} at this instant.`,
    leftovers: (count: number) =>
      `Redis keeps its pool when the policy changes, so ${countOf(count, 'score')} in italics ${plural(count, 'is', 'are')} the old policy’s, and ${plural(count, 'competes', 'compete')} as if new.`,
    misread: (count: number) =>
      `LRU and LFU share the same 24 bits in each key, so Redis misreads the ${countOf(count, 'key')} not used since the policy changed.`,
    conditions: {
      down: (node) => `${node} is not running, so it has no keys in memory.`,
      unlimited: (node, used) => `${node} uses ${used} and has no limit, so it evicts nothing.`,
      replica: (node) => `${node} is a replica. It ignores its limit, and deletes what its master evicts.`,
      outOfMemory: (node) => `${node} is full and no key may go, so writes get OOM. Reads still work.`,
      evicting: (node) => `${node} is evicting keys. The details from this far back were not kept.`,
      calm: (node, used, limit) =>
        `${node} uses ${used} of ${limit}, and is not evicting a key at this moment.`,
    } as Conditions,
    frozen: (node: string) => `${node} is frozen.`,
    unlimited: 'no limit',
    notSet: (directive: string, reason: string) => `${directive} was not changed: ${reason}`,
    noneAhead: (span: string) => `No key is evicted in the next ${span}.`,
    noLimit: 'No server has a maxmemory.',
    runAll: 'Run all eight policies beside this lab',
    hitRatio: 'Hit ratio',
    ofLate: (seconds: number) => `last ${seconds} s`,
    overall: 'overall',
    idealCaches: { fifo: 'FIFO', exactLru: 'exact LRU', optimum: 'optimum' },
    hint: 'Same requests for all. A scan’s own are not scored.',
  },
  zh: {
    scan: '扫描',
    endScan: '停止扫描',
    trend: '新热点',
    axes: { idle: '空闲秒数', frequency: 'LFU 计数', ttl: '剩余秒数' },
    chart: '各个键离被淘汰有多近',
    keys: (count, haveTtl, perDot) =>
      `${formatCount(count)} 个${haveTtl ? '带 TTL 的' : ''}键${perDot > 1 ? `，每点 ${perDot} 个` : ''}`,
    sample: '采样',
    pool: '候选池',
    victim: '被淘汰',
    exactLru: '精确 LRU',
    previous: '上一次淘汰',
    next: '下一次淘汰',
    evicts: (key, amount) => `Redis 淘汰 ${key}（${amount}）。`,
    atRandom: (key) => `Redis 随机淘汰 ${key}。`,
    usedSince: '它在被采样之后又被用过。',
    agrees: '精确 LRU 也会选它。',
    differs: (key, amount) => `精确 LRU 会选 ${key}（${amount}）。`,
    ofBurst: (index, count) => `此刻的第 ${index}/${count} 次淘汰。`,
    leftovers: (count) =>
      `更换策略时 Redis 不会清空候选池，所以 ${count} 个斜体的分数是旧策略留下的，却照常参与比较。`,
    misread: (count) =>
      `LRU 和 LFU 共用每个键的 24 位，所以更换策略后还没用过的 ${formatCount(count)} 个键会被 Redis 误读。`,
    conditions: {
      down: (node) => `${node} 没有运行，内存里也就没有键。`,
      unlimited: (node, used) => `${node} 用了 ${used}，没有上限，所以不淘汰任何键。`,
      replica: (node) => `${node} 是从节点。它不理会自己的上限，只删除主节点淘汰的键。`,
      outOfMemory: (node) => `${node} 内存已满且没有键可淘汰，写入得到 OOM，读取照常。`,
      evicting: (node) => `${node} 正在淘汰键。这么久以前的细节没有保留。`,
      calm: (node, used, limit) => `${node} 用了 ${used}（上限 ${limit}），此刻没有在淘汰键。`,
    },
    frozen: (node) => `${node} 已被冻结。`,
    unlimited: '无上限',
    notSet: (directive, reason) => `${directive} 没有修改成功：${reason}`,
    noneAhead: (span) => `接下来的 ${span} 内没有键被淘汰。`,
    noLimit: '没有服务器设置了 maxmemory。',
    runAll: '在旁边运行全部八种策略',
    hitRatio: '命中率',
    ofLate: (seconds) => `近 ${seconds} 秒`,
    overall: '全程',
    idealCaches: { fifo: 'FIFO', exactLru: '精确 LRU', optimum: '理论最优' },
    hint: '同样的请求，同样的内存。扫描本身的读取不计分。',
  },
});

export type EvictionText = (typeof EVICTION_TEXT)['en'];
