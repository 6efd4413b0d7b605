import { countOf, formatCount } from '../../common/format.ts';
import { defineText } from '../../text/text.ts';

export const AVALANCHE_TEXT = defineText({
  en: {
    plot: 'The lives of the keys in Redis, above the queries that reach the database, against time',
    keys: (shown: number, all: number) =>
      shown < all
        ? `${formatCount(shown)} of the ${formatCount(all)} keys, one bar each`
        : `${countOf(all, 'key')}, one bar each`,
    cliff: {
      expired: (isAll: boolean): string => (isAll ? 'all keys expire at once' : 'most keys expire at once'),
      removed: (isAll: boolean): string =>
        isAll ? 'all keys are lost at once' : 'most keys are lost at once',
      redisDown: (_: boolean): string => 'Redis stops: all keys go at once',
    },
    cliffIn: (time: string) => `they expire in ${time}`,
    sameTtl: ['cached together with the same TTL', 'same start, same TTL', 'same TTL'],
    randomTtl: ['each TTL has a random extra', 'random TTLs'],
    so: (reason: string, what: string) => `${reason}, so ${what}`,
    slope: 'keys expire one by one',
    load: 'Queries a second to the database',
    limit: (rate: string) => `its limit: ${rate}`,
    failedRow: 'failed',
    down: ['database down', 'down'],
    figure: (times: string | undefined) =>
      times ? `queries at the peak, ${times} × the limit` : 'queries at the peak, within the limit',
    justOver: 'queries at the peak, just over the limit',
    notes: {
      calm: 'No request has failed.',
      failed: (count: number) => `${countOf(count, 'request')} failed.`,
      refused: (count: number) => `${countOf(count, 'request')} turned away.`,
      stale: (count: number) => `${countOf(count, 'old value')} served.`,
      queued: (count: number) => `Up to ${formatCount(count)} queries waited in its queue.`,
      collapsed: 'The database died.',
    },
    legend: {
      life: 'key in Redis',
      sample: (shown: number, all: number) => `key in Redis (${formatCount(shown)} of ${formatCount(all)})`,
      toCome: 'its time to live',
      missing: 'key missing',
      stale: 'old value',
      excess: 'queries over the limit',
      down: 'database down',
    },
    captions: {
      calm: 'Each bar is one key’s life in Redis. While the keys are there, Redis answers and the database has little to do. What if they all expire at the same moment?',
      soon: 'These keys were cached at the same moment with the same TTL (time to live), so they all end at the same moment too.',
      fell: {
        expired: 'The keys expired together, so all their requests miss.',
        removed: 'The keys were lost together, so all their requests miss.',
        redisDown: 'Redis stopped, so all its keys are out of reach at once.',
      },
      spike: (peak: string, capacity: string) =>
        `The database can take ${capacity} and got ${peak}: an avalanche.`,
      live: 'Each bar is one key’s life in Redis. A request for a missing key goes to the database, whose load is drawn beneath.',
      beside: {
        slope: 'With the remedy they end one by one, and it keeps up.',
        recovered: 'With the remedy the keys come back, and the overload ends.',
        noHelp: 'Jitter cannot help, as these keys did not expire.',
        shielded: 'With the remedy it stays within its limit.',
        turnedAway: 'The remedy protects it by failing some requests.',
      },
    },
  },
  zh: {
    plot: '上方是各个 key 在 Redis 中的寿命，下方是打到数据库的查询，横轴是时间',
    keys: (shown, all) =>
      shown < all
        ? `${formatCount(all)} 个 key 里的 ${formatCount(shown)} 个，每个一根横条`
        : `${formatCount(all)} 个 key，每个一根横条`,
    cliff: {
      expired: (isAll) => (isAll ? '所有 key 同时过期' : '多数 key 同时过期'),
      removed: (isAll) => (isAll ? '所有 key 同时丢失' : '多数 key 同时丢失'),
      redisDown: () => 'Redis 停止：key 同时消失',
    },
    cliffIn: (time) => `${time} 后同时过期`,
    sameTtl: ['同时写入、TTL 相同', 'TTL 相同'],
    randomTtl: ['每个 TTL 都加了随机值', 'TTL 随机'],
    so: (reason, what) => `${reason}：${what}`,
    slope: 'key 陆续过期',
    load: '每秒打到数据库的查询',
    limit: (rate) => `上限 ${rate}`,
    failedRow: '失败',
    down: ['数据库宕机', '宕机'],
    figure: (times) => (times ? `峰值，是数据库上限的 ${times} 倍` : '峰值，在数据库上限之内'),
    justOver: '峰值，略超数据库上限',
    notes: {
      calm: '没有请求失败。',
      failed: (count) => `${formatCount(count)} 个请求失败。`,
      refused: (count) => `${formatCount(count)} 个请求被拒。`,
      stale: (count) => `返回了 ${formatCount(count)} 次旧值。`,
      queued: (count) => `最多时有 ${formatCount(count)} 个查询在排队。`,
      collapsed: '数据库被压垮。',
    },
    legend: {
      life: 'key 在 Redis 中',
      sample: (shown, all) => `key 在 Redis 中（${formatCount(all)} 选 ${formatCount(shown)}）`,
      toCome: '剩余寿命',
      missing: 'key 缺失',
      stale: '旧值',
      excess: '超出上限的查询',
      down: '数据库宕机',
    },
    captions: {
      calm: '每根横条是一个 key 在 Redis 中的寿命。只要 key 还在，请求就由 Redis 回答，数据库很清闲。如果它们在同一时刻过期呢？',
      soon: '这些 key 是同一时刻、用同一个 TTL（存活时间）写入的，所以也会在同一时刻到期。',
      fell: {
        expired: 'key 一起过期，对它们的请求同时未命中。',
        removed: 'key 一起丢失，对它们的请求同时未命中。',
        redisDown: 'Redis 停止了，它的所有 key 同时读不到了。',
      },
      spike: (peak, capacity) => `数据库收到 ${peak}，却只能处理 ${capacity}：这就是缓存雪崩。`,
      live: '每根横条是一个 key 在 Redis 中的寿命。缺失 key 的请求会打到数据库，下方画的是它的负载。',
      beside: {
        slope: '加上对策后，key 陆续过期，数据库应付得来。',
        recovered: '加上对策后，key 回来了，过载随之结束。',
        noHelp: '这些 key 不是过期，所以随机 TTL 帮不上忙。',
        shielded: '加上对策后，key 同样消失，但数据库没有超限。',
        turnedAway: '对策让一部分请求失败，使数据库不超限。',
      },
    },
  },
});
