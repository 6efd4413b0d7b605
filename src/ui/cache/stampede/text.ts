import { countOf, formatCount } from '../../common/format.ts';
import { defineText } from '../../text/text.ts';

export const STAMPEDE_TEXT = defineText({
  en: {
    plot: 'Each request for the hot key, in order of arrival, against time',
    expiresIn: (time: string) => `key expires in ${time}`,
    ended: { expired: 'key expires', removed: 'key is gone', redisDown: 'Redis stops' },
    wasDue: 'was due to expire',
    back: 'key is back',
    inRedis: (key: string) => `${key} is in Redis`,
    span: { missing: 'missing', stale: 'old value' },
    spanFor: (what: string, time: string) => `${what} for ${time}`,
    lock: (key: string) => [`${key} is in Redis`, 'lock in Redis', 'lock'],
    select: ['SELECT item 1', 'SELECT'],
    waits: 'waits',
    hits: ['hits in Redis', 'hits'],
    firstQuery: 'first query',
    earlyQuery: 'early query',
    repeats: (count: number) => `${formatCount(count)} × the same query`,
    waiters: (count: number) => `${formatCount(count)} waiting`,
    forgotten: 'These requests are too long ago to be remembered one by one.',
    noMisses: 'No request misses, so none goes on to the database.',
    remarks: {
      calm: (key: string) => `Each dot is one GET ${key}. Redis has the key, so it answers at once.`,
      first: 'A miss asks the database',
      failing: 'Requests fail',
      stampede: 'A stampede of identical queries',
      waiting: (queries: number): string =>
        queries === 1
          ? 'One asks, and the rest wait'
          : queries > 1
            ? 'A few ask, and the rest wait'
            : 'Requests wait',
      stale: 'Callers get the old value',
      fallback: 'The others get a fallback page',
      ahead: 'Rebuilt early, so nobody misses',
      kept: 'The key stays, so nobody misses',
    },
    queries: (count: number): string => (count === 1 ? 'database query' : 'database queries'),
    allTheSame: 'database queries, all for the same item',
    notes: {
      calm: 'Redis shields the database.',
      failed: (count: number) => `${countOf(count, 'request')} failed.`,
      waited: (count: number, time: string) =>
        `${countOf(count, 'caller')} missed, and waited ${time} on average.`,
      stale: (count: number) => `The price: ${countOf(count, 'caller')} got an old value.`,
      fallback: (count: number) => `The price: ${countOf(count, 'caller')} did not get the item.`,
      price: (price: string) => `The price: ${price.charAt(0).toLowerCase()}${price.slice(1)}`,
    },
    legend: {
      row: 'one row is one miss',
      hit: 'answered',
      query: 'database query',
      repeat: 'the same query again',
      waiting: 'waiting',
      stale: 'old value',
      fallback: 'fallback page',
      refused: 'turned away',
      failed: 'failed',
    },
    captions: {
      calm: (key: string) =>
        `Many callers want the same item, so ${key} is a hot key. While Redis has it, the slow database is left alone. What happens when the key expires?`,
      nobody: (key: string) =>
        `This picture follows the requests for ${key}, the hot key. None has come just now.`,
      misses: (key: string) =>
        `Some requests for ${key} get no answer from Redis just now, so they do not end as plain hits.`,
      soon: 'The hot key is about to expire, and the callers keep coming. How many of them will ask the database?',
      gone: 'The key is gone, and it is not back until the first query has been answered.',
      during:
        'The key is gone, and it is not back until the first query has been answered. Meanwhile each new request misses too, and sends the same query: a stampede.',
      stuck:
        'No answer has reached the cache, so requests go on missing and sending the same query. This stampede does not end by itself while that lasts.',
      draining:
        'The first answer is in, so the key is back and new requests hit again. The database is still busy with the repeats.',
      over: (time: string, count: number) =>
        `The key was missing for ${time}, so the database was asked ${formatCount(count)} times for one item: a stampede.`,
      unended: (time: string, count: number) =>
        `The key was still not back after ${time}, where this picture ends. The database had got ${countOf(count, 'query', 'queries')} for it.`,
      missing: 'The key is missing, and it is not back until a query has been answered and cached.',
      spared: (count: number) =>
        `The key was due to expire, but it stayed in Redis: it was written again first, or has no expiry. The database got ${countOf(count, 'query', 'queries')}.`,
      lost: (count: number) =>
        `The key ran out, and the database got ${countOf(count, 'query', 'queries')} for it.`,
      beside: {
        waiting: (count: number) =>
          `With the remedy, only ${formatCount(count)} asked and the others shared the answer.`,
        stale: 'With the remedy, callers got the old value until the new one was ready.',
        fallback: (count: number) =>
          `With the remedy, only ${formatCount(count)} asked and the others got a fallback page.`,
        ahead: 'With the remedy, the key was rebuilt before it expired, so there was no gap.',
        kept: 'With the remedy, the key stayed, so there was no gap.',
      },
    },
  },
  zh: {
    plot: '热点 key 的每个请求，按到达顺序排列，横轴是时间',
    expiresIn: (time) => `${time} 后过期`,
    ended: { expired: 'key 过期', removed: 'key 没了', redisDown: 'Redis 停止' },
    wasDue: '原定过期时刻',
    back: 'key 已回填',
    inRedis: (key) => `${key} 在 Redis 中`,
    span: { missing: '缺失', stale: '旧值' },
    spanFor: (what, time) => `${what} ${time}`,
    lock: (key) => [`${key} 在 Redis 中`, '锁在 Redis 中', '锁'],
    select: ['SELECT item 1', 'SELECT'],
    waits: '等待',
    hits: ['命中 Redis', '命中'],
    firstQuery: '第一次查询',
    earlyQuery: '提前的查询',
    repeats: (count) => `${formatCount(count)} 次重复查询`,
    waiters: (count) => `${formatCount(count)} 个在等`,
    forgotten: '这些请求过去太久，已不再逐个保留。',
    noMisses: '没有请求未命中，所以没有请求去查数据库。',
    remarks: {
      calm: (key) => `每个点是一次 GET ${key}。Redis 里有这个 key，所以立即返回。`,
      first: '未命中，去查数据库',
      failing: '请求失败',
      stampede: '击穿：同样的查询蜂拥而至',
      waiting: (queries) =>
        queries === 1 ? '一个去查，其余等它的结果' : queries > 1 ? '少数去查，其余等待' : '请求在等待',
      stale: '这期间请求拿到旧值',
      fallback: '其余请求拿到兜底页面',
      ahead: '提前重建，没有未命中',
      kept: 'key 还在，没有未命中',
    },
    queries: () => '次数据库查询',
    allTheSame: '次数据库查询，查的都是同一个商品',
    notes: {
      calm: 'Redis 替数据库挡住了请求。',
      failed: (count) => `${formatCount(count)} 个请求失败。`,
      waited: (count, time) => `${formatCount(count)} 个请求未命中，平均等了 ${time}。`,
      stale: (count) => `代价：${formatCount(count)} 个请求拿到旧值。`,
      fallback: (count) => `代价：${formatCount(count)} 个请求没拿到商品。`,
      price: (price) => `代价：${price}`,
    },
    legend: {
      row: '一行是一次未命中',
      hit: '得到结果',
      query: '数据库查询',
      repeat: '重复的查询',
      waiting: '等待',
      stale: '旧值',
      fallback: '兜底页面',
      refused: '被拒',
      failed: '失败',
    },
    captions: {
      calm: (key) =>
        `很多请求都要同一个商品，所以 ${key} 是热点 key。只要它在 Redis 里，缓慢的数据库就不受打扰。它过期了会怎样？`,
      nobody: (key) => `这幅图跟踪热点 key ${key} 的请求。此刻还没有请求到来。`,
      misses: (key) => `此刻 ${key} 的部分请求没有从 Redis 得到结果，所以不是普通的命中。`,
      soon: '热点 key 马上要过期，而请求还在不断到来。其中有多少会去查数据库？',
      gone: 'key 没了，要等第一个查询返回才会恢复。',
      during:
        'key 没了，要等第一个查询返回才会恢复。这期间新来的请求也都未命中，各自发出同样的查询。这就是缓存击穿。',
      stuck: '还没有任何结果写入缓存，所以请求继续未命中、继续发出同样的查询。只要这样下去，击穿就不会结束。',
      draining: '第一个结果回来了，key 已回填，新的请求又能命中。数据库还在处理那些重复的查询。',
      over: (time, count) =>
        `key 缺失了 ${time}，于是同一个商品被查了 ${formatCount(count)} 次：这就是缓存击穿。`,
      unended: (time, count) =>
        `到这幅图结束时，key 已缺失 ${time}，仍未恢复。数据库为它收到了 ${formatCount(count)} 次查询。`,
      missing: 'key 缺失了，要等某个查询返回并写入缓存，它才会恢复。',
      spared: (count) =>
        `key 到了原定的过期时刻却仍在 Redis 中：它被提前重写了，或者没有过期时间。数据库收到 ${formatCount(count)} 次查询。`,
      lost: (count) => `key 失效了，数据库为它收到 ${formatCount(count)} 次查询。`,
      beside: {
        waiting: (count) => `加上对策后，只查了 ${formatCount(count)} 次，其余请求共用结果。`,
        stale: '加上对策后，新值就绪之前请求先拿旧值。',
        fallback: (count) => `加上对策后，只查了 ${formatCount(count)} 次，其余请求拿到兜底页面。`,
        ahead: '加上对策后，key 在过期前就已重建，没有空窗。',
        kept: '加上对策后，key 一直都在，没有空窗。',
      },
    },
  },
});
