import type { ReactElement } from 'react';
import type { CacheState } from '../../lab/probes/cache.ts';
import { formatCount, formatRate, formatShare } from '../common/format.ts';
import { Caption, type CaptionTone } from '../picture/caption.tsx';
import { useProbe } from '../state/hooks.ts';
import { isRunning } from '../state/members.ts';
import { defineText, useText } from '../text/text.ts';
import { perSecond } from './figures.ts';
import { HOT_SHARE } from './flow.tsx';

export const TEXT = defineText({
  en: {
    idle: 'Requests go from left to right. Redis answers what it can, and only a miss goes on to the slower database.',
    calm: (hits: string, rate: string, capacity: string) =>
      `Requests go from left to right. Redis answers ${hits} of them, so the database gets only ${rate} of the ${capacity} that it can take.`,
    calmWithLocal: (hits: string, rate: string, capacity: string) =>
      `Requests go from left to right. The app servers’ own copies and Redis answer ${hits} of them, so the database gets only ${rate} of the ${capacity} that it can take.`,
    busy: (name: string, share: string) =>
      `A key lives on one node, and a node has one thread. ${name} is ${share} busy, so every request that it holds waits its turn.`,
    redisAway: (rate: string) => `Redis does not answer, so every read is a miss. The database gets ${rate}.`,
    onlyLocal: (rate: string) =>
      `Redis does not answer, so only the app servers’ own copies spare the database. It gets ${rate}.`,
    queueing: (waiting: string) =>
      `The misses come faster than the database can answer them, so ${waiting} queries wait in its queue.`,
    draining: (waiting: string) => `The database is busy, and ${waiting} queries wait in its queue.`,
    wasting:
      'The queue is so long that callers give up before their answer comes. An answer that nobody reads is never cached, so the overload keeps itself going.',
    collapsed: 'The database is down, so every miss fails and nothing refills the cache.',
    frozen: 'The database is frozen, so every miss waits until its caller gives up.',
    failing: (share: string) => `${share} of the requests fail just now.`,
  },
  zh: {
    idle: '请求从左向右流动。Redis 能答的直接答，只有未命中的请求才会去查更慢的数据库。',
    calm: (hits, rate, capacity) =>
      `请求从左向右流动。Redis 回答了其中的 ${hits}，所以数据库只收到 ${rate}，而它能处理 ${capacity}。`,
    calmWithLocal: (hits, rate, capacity) =>
      `请求从左向右流动。本地缓存和 Redis 回答了其中的 ${hits}，所以数据库只收到 ${rate}，而它能处理 ${capacity}。`,
    busy: (name, share) =>
      `一个 key 只在一个节点上，而节点只有一个线程。${name} 的忙碌度是 ${share}，发给它的请求都得排队。`,
    redisAway: (rate) => `Redis 没有响应，每次读都算未命中。数据库收到 ${rate}。`,
    onlyLocal: (rate) => `Redis 没有响应，只剩本地缓存替数据库挡住请求。数据库收到 ${rate}。`,
    queueing: (waiting) => `未命中来得比数据库处理得快，所以有 ${waiting} 个查询在排队。`,
    draining: (waiting) => `数据库正忙，有 ${waiting} 个查询在排队。`,
    wasting: '队列太长，结果还没出来调用方就放弃了。没人接收的结果不会写入缓存，于是过载自己维持了下去。',
    collapsed: '数据库已宕机，未命中的请求全部失败，缓存也无法回填。',
    frozen: '数据库已冻结，未命中的请求只能等到调用方放弃。',
    failing: (share) => `此刻有 ${share} 的请求失败。`,
  },
});

/** The worst thing that is so of the scenario's own run, and why. */
export function tell(
  text: typeof TEXT.en,
  { recent, database, redis, nodes }: CacheState,
): [CaptionTone, string] {
  const rate = perSecond(recent.queries, recent);
  const hasLocalHits = recent.localHits > 0;
  const busy = nodes.find(({ busyShare = 0 }) => busyShare > HOT_SHARE);
  if (!isRunning(database)) return ['fault', text.collapsed];
  if (database.status === 'paused') return ['fault', text.frozen];
  if (database.abandoned > database.connections) return ['fault', text.wasting];
  if (redis !== 'up') return ['fault', (hasLocalHits ? text.onlyLocal : text.redisAway)(formatRate(rate))];
  if (database.waiting > 1)
    return [
      'suspicion',
      text[rate > database.capacity ? 'queueing' : 'draining'](formatCount(database.waiting)),
    ];
  if (recent.errors > 0) return ['fault', text.failing(formatShare(recent.errors / recent.visits))];
  if (busy) return ['suspicion', text.busy(busy.name, formatShare(busy.busyShare ?? 0))];
  const { hitRatio } = recent;
  if (Number.isNaN(hitRatio) || rate >= database.capacity || database.capacity === Infinity)
    return ['plain', text.idle];
  const calm = hasLocalHits ? text.calmWithLocal : text.calm;
  return ['recovery', calm(formatShare(hitRatio), formatRate(rate), formatRate(database.capacity))];
}

export default function CacheCaption(): ReactElement {
  const text = useText(TEXT);
  const state = useProbe('cache', {});
  const [tone, sentence] = state ? tell(text, state) : (['plain', text.idle] as const);
  return <Caption tone={tone}>{sentence}</Caption>;
}
