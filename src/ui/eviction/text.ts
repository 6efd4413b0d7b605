import type { Measure } from '../../lab/eviction/watch.ts';
import { defineText } from '../text/text.ts';

/** Short enough for one of the pool's 16 places. */
export function formatAmount(measure: Measure, amount: number): string {
  if (measure === 'frequency') return `f\u00a0${amount}`;
  return Math.abs(amount) < 1000 ? `${Math.round(amount)}\u00a0s` : `${(amount / 3600).toFixed(1)}\u00a0h`;
}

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
    keys: (count: string, perDot: number) => `${count} keys${perDot > 1 ? `, ${perDot} to a dot` : ''}`,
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
    ofBurst: (index: number, count: number) => `${index} of ${count} at this instant.`,
    fits: 'Everything fits so far, so nothing is evicted.',
    full: 'Memory is full and no key may go, so writes get OOM. Reads still work.',
    noLimit: 'No server has a maxmemory.',
    runAll: 'Run all eight policies beside this lab',
    hitRatio: 'Hit ratio',
    ofLate: (seconds: number) => `last ${seconds} s`,
    overall: 'overall',
    yardsticks: { fifo: 'FIFO', exactLru: 'exact LRU', optimum: 'optimum' },
    hint: 'Same requests for all. A scan’s own are not scored.',
  },
  zh: {
    scan: '扫描',
    endScan: '停止扫描',
    trend: '新热点',
    axes: { idle: '空闲秒数', frequency: 'LFU 计数', ttl: '剩余秒数' },
    chart: '各个键离被淘汰有多近',
    keys: (count, perDot) => `${count} 个键${perDot > 1 ? `，每点 ${perDot} 个` : ''}`,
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
    ofBurst: (index, count) => `此刻的第 ${index}/${count} 次。`,
    fits: '目前都放得下，没有键被淘汰。',
    full: '内存已满且没有键可淘汰，写入得到 OOM，读取照常。',
    noLimit: '没有服务器设置了 maxmemory。',
    runAll: '在旁边运行全部八种策略',
    hitRatio: '命中率',
    ofLate: (seconds) => `近 ${seconds} 秒`,
    overall: '全程',
    yardsticks: { fifo: 'FIFO', exactLru: '精确 LRU', optimum: '理论最优' },
    hint: '同样的请求，同样的内存。扫描本身的读取不计分。',
  },
});

export type EvictionText = (typeof EVICTION_TEXT)['en'];
