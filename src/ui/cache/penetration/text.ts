import { countOf, formatCount } from '../../common/format.ts';
import { defineText } from '../../text/text.ts';

export const PENETRATION_TEXT = defineText({
  en: {
    plot: 'How far the requests for each id get: to Redis, or on to the database',

    redis: 'Redis cache',
    database: 'Database',
    databaseDown: 'down',
    waiting: (count: string) => `${count} waiting`,
    busy: 'busy',
    check: 'check',
    filter: 'filter',
    leftAlone: 'not asked',
    falsePositives: 'false positives',
    real: 'ids that exist',
    absent: 'ids that do not exist',
    visitorsAsk: ['Visitors ask for real ids', 'Visitors: real ids'],
    botAsks: ['A bot asks for made-up ids', 'A bot: made-up ids', 'Bot: fake ids'],
    nobody: 'Nobody asks for one yet.',
    otherIds: 'other ids',
    hits: (count: number) => countOf(count, 'hit'),
    cached: 'cached',
    notFound: ['“not found”', '“none”'],
    noKey: 'no key',
    nothingToCache: 'nothing to cache',
    noSuchRow: 'no such row',
    times: (count: number) => `${formatCount(count)} ×`,
    queries: (count: number) => countOf(count, 'query', 'queries'),
    earlier: (count: number) => [
      `${countOf(count, 'query', 'queries')} at first`,
      `${formatCount(count)} at first`,
    ],
    figure: (count: number): string =>
      count === 1 ? 'query for a row that does not exist' : 'queries for rows that do not exist',
    notes: {
      none: 'Nothing is cached, so the next one misses too.',
      falseNegatives: (count: number) =>
        `The filter wrongly stopped ${countOf(count, 'request')} for real ids.`,
      nulls: (stopped: number, stored: number) =>
        `${formatCount(stopped)} stopped at Redis. The price: ${countOf(stored, '“not found” key')}.`,
      filter: (stopped: number, passed: number) =>
        `The filter stopped ${formatCount(stopped)}, and ${formatCount(passed)} got past it.`,
      stopped: (stopped: number, all: number) =>
        `${formatCount(stopped)} of ${formatCount(all)} were stopped on the way.`,
    },
    legend: {
      hit: 'answered by Redis',
      wasted: 'goes on to the database for nothing',
      stopped: 'stopped on the way',
      query: 'asks the database for a real row',
      hole: 'not in Redis',
    },
    captions: {
      calm: 'A request for a cached item stops at Redis, and never troubles the database. But what if someone asks for an id that does not exist?',
      uncached:
        'Redis does not hold some of the real items just now, so their requests miss too. Nobody is asking for an id that does not exist.',
      databaseDown: 'The database is down, so a request that gets past Redis now finds nobody to answer it.',
      first:
        'Redis has no key for an id that does not exist, so the request goes on to the database. That finds no row, so there is nothing to cache.',
      again:
        'Nothing was cached, so the same ids miss again and again, and each time reach the database. This is cache penetration.',
      everNew:
        'A bot makes up a new id each time. Redis has never seen it, so each request reaches the database.',
      guarded: (passed: number, all: number) =>
        `Of ${countOf(all, 'request')} for ids that do not exist, ${formatCount(passed)} went on to the database.`,
      beside: {
        nulls: 'The remedy caches the answer “not found”, so a repeat stops at Redis.',
        uselessNulls: 'Caching “not found” is no help, as no id comes twice. Try a Bloom filter.',
        bloom: 'A Bloom filter knows which ids may exist, and stops nearly all the rest.',
        falsePositives: 'A Bloom filter stops most. The few that it lets through are its false positives.',
        lostFilter: 'The remedy’s filter was lost from Redis, so it turned real ids away too.',
        allowList: 'The allow-list has a bit for each id that exists, and stops the rest.',
        validate: 'Validation stops a negative id, but not one that looks right.',
        blockList: 'The remedy bans a caller who keeps finding nothing.',
      },
    },
  },
  zh: {
    plot: '每个 id 的请求走到了哪里：止于 Redis，还是打到数据库',

    redis: 'Redis 缓存',
    database: '数据库',
    databaseDown: '已宕机',
    waiting: (count) => `${count} 排队`,
    busy: '繁忙',
    check: '校验',
    filter: '过滤器',
    leftAlone: '未被查询',
    falsePositives: '误判',
    real: '存在的 id',
    absent: '不存在的 id',
    visitorsAsk: ['访客查询存在的 id', '访客：存在的 id'],
    botAsks: ['机器人查询编造的 id', '机器人：假 id'],
    nobody: '还没有人查。',
    otherIds: '其他 id',
    hits: (count) => `命中 ${formatCount(count)}`,
    cached: '已缓存',
    notFound: ['空值'],
    noKey: '没有 key',
    nothingToCache: '无可缓存',
    noSuchRow: '查无此行',
    times: (count) => `${formatCount(count)} 次`,
    queries: (count) => `查询 ${formatCount(count)} 次`,
    earlier: (count) => [`之前查过 ${formatCount(count)} 次`, `之前 ${formatCount(count)} 次`],
    figure: () => '次查询，查的是不存在的行',
    notes: {
      none: 'Redis 没有东西可存，所以下一次还是未命中。',
      falseNegatives: (count) => `过滤器错拦了 ${formatCount(count)} 个对真实 id 的请求。`,
      nulls: (stopped, stored) =>
        `${formatCount(stopped)} 个止于 Redis。代价：写入 ${formatCount(stored)} 个空值。`,
      filter: (stopped, passed) => `过滤器拦下 ${formatCount(stopped)} 个，漏过 ${formatCount(passed)} 个。`,
      stopped: (stopped, all) => `${formatCount(all)} 个请求中有 ${formatCount(stopped)} 个在中途被拦下。`,
    },
    legend: {
      hit: 'Redis 直接返回',
      wasted: '白白打到数据库',
      stopped: '中途被拦下',
      query: '向数据库查存在的行',
      hole: '不在 Redis 中',
    },
    captions: {
      calm: '已缓存商品的请求止于 Redis，不会打扰数据库。可是，如果有人查一个不存在的 id 呢？',
      uncached: '此刻 Redis 里缺少一些真实的商品，所以对它们的请求也会未命中。还没有人查不存在的 id。',
      databaseDown: '数据库已宕机，所以越过 Redis 的请求现在得不到回答。',
      first: '不存在的 id 在 Redis 里没有 key，请求只好去查数据库。数据库也查不到，于是没有东西可以缓存。',
      again: '什么都没缓存，所以同样的 id 一次次未命中，一次次打到数据库。这就是缓存穿透。',
      everNew: '机器人每次都编一个新 id。Redis 从没见过它，所以每个请求都打到数据库。',
      guarded: (passed, all) =>
        `查询不存在 id 的 ${formatCount(all)} 个请求中，有 ${formatCount(passed)} 个打到了数据库。`,
      beside: {
        nulls: '对策把“不存在”也缓存起来，重复的请求就止于 Redis。',
        uselessNulls: '没有 id 会出现第二次，缓存空值也就没用了。试试布隆过滤器。',
        bloom: '布隆过滤器知道哪些 id 可能存在，其余的几乎都会被拦下。',
        falsePositives: '布隆过滤器拦下了大多数，放过的少数就是它的误判。',
        lostFilter: '对策的过滤器从 Redis 里丢失过，所以连真实的 id 也被拦下了。',
        allowList: '白名单为每个存在的 id 记一位，其余的都被拦下。',
        validate: '参数校验能拦下负数 id，却拦不住看似合法的 id。',
        blockList: '对策会封禁总是查不到结果的调用方。',
      },
    },
  },
});
