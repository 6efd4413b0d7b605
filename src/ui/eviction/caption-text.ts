import type { Verdict } from '../../lab/eviction/guess.ts';
import type { Measure } from '../../lab/eviction/measures.ts';
import type { ChoiceSeen } from '../../lab/eviction/pool.ts';
import type { Arrival } from '../../lab/eviction/scene.ts';
import { EVICTION_POOL_SIZE } from '../../shared/server-constants.ts';
import { countOf, formatCount } from '../common/format.ts';
import { defineText } from '../text/text.ts';

type ByMeasure = Record<Measure, string>;

const BEST: ByMeasure = {
  idle: 'unused for longest',
  unchanged: 'unchanged for longest',
  frequency: 'used least often',
  ttl: 'closest to expiry',
};
const BETTER: ByMeasure = {
  idle: 'is older',
  unchanged: 'is older',
  frequency: 'is used less',
  ttl: 'expires sooner',
};
const BEST_ZH: ByMeasure = {
  idle: '最久没用',
  unchanged: '最久没改',
  frequency: '用得最少',
  ttl: '最快过期',
};
const BETTER_ZH: ByMeasure = {
  idle: '更久没用',
  unchanged: '更久没改',
  frequency: '用得更少',
  ttl: '更快过期',
};

/** The sentences under the picture. */
export const CAPTION_TEXT = defineText({
  en: {
    full: 'Memory is full, so a new key must push an old one out.',
    aims: {
      idle: 'LRU (least recently used) aims for the key unused for longest.',
      unchanged:
        'LRM (least recently modified) aims for the key written longest ago, however often it is read.',
      frequency: 'LFU (least frequently used) aims for the lowest rough count of uses.',
      ttl: 'This policy aims for the key whose time to live (TTL) ends first.',
      random: 'This policy takes a key by chance.',
    },
    onlyWithTtl: 'Keys that never expire are safe.',
    invitation: 'Click the one that you expect to go, then add a key.',
    guessed: (key: string) => `You expect ${key} to go. Add a key, and see whether Redis agrees.`,
    neverEvicts:
      'Memory is full, and under noeviction no key ever leaves to make room. Add a key or two, and see what Redis does instead.',
    hasRoom: (node: string, used: string, limit: string) =>
      `${node} uses ${used} of the ${limit} that it may, so there is still room and no key has to go.`,
    unlimited: (node: string, used: string) => `${node} uses ${used} and has no limit, so it evicts nothing.`,
    replica: (node: string) =>
      `${node} is a replica. It ignores its limit, and deletes what its master evicts.`,
    outOfMemory: (node: string) =>
      `${node} is over its limit and no key may go, so it refuses writes with an out-of-memory error (OOM). Reads still work.`,
    frozen: (node: string) => `${node} is frozen, so it runs no command and evicts nothing until it wakes.`,
    misread: (count: number) =>
      `LRU and LFU keep their notes in the same 24 bits of each key, so Redis misreads the ${countOf(count, 'key')} not used since the policy changed.`,
    arrivals: {
      sent: (key) => `SET ${key} is on its way to Redis.`,
      fitted: (key) => `There was room for ${key}, so Redis stored it and no key had to go.`,
      overLimit: (key) =>
        `Redis stores ${key} at once, and goes over its memory limit. It checks the limit only before a command, so it will make room when the next one arrives.`,
      stuck: (key) =>
        `Redis stores ${key}, because it checks its limit only before a command. Now it is over the limit, and the policy lets no key go, so the next write will be refused.`,
      refused: (key) =>
        `Redis is over its limit and the policy lets no key go, so it refuses to store ${key}. The client gets an out-of-memory error (OOM). Reads still work.`,
    } as Record<Arrival, (key: string) => string>,
    pressPlay: 'Press play to watch it arrive.',
    nextCommand: (command: string | undefined) =>
      command
        ? `The next command, ${command}, must wait while Redis makes room.`
        : 'Redis must make room before it goes on.',
    sample: (count: number, haveTtl: boolean) =>
      `Keeping every key in order would be costly, so it just picks ${count} at random${haveTtl ? ', from those with a TTL' : ''}.`,
    sampleOne: (haveTtl: boolean) =>
      `Redis picks one key at random${haveTtl ? ', from those with a TTL' : ''}.`,
    rank: (measure: Measure, hasEarlier: boolean) =>
      `The picks go into a pool of up to ${EVICTION_POOL_SIZE} candidates, with the one ${BEST[measure]} on top. ` +
      (hasEarlier
        ? 'Earlier picks are still there with their old scores, and compete too.'
        : 'Those that survive stay there, and compete again next time.'),
    evicts: {
      chance: (key) => `Redis evicts ${key}, without looking at how much it is used.`,
      sample: (key, measure) => `Redis evicts ${key}, the candidate ${BEST[measure]}.`,
      earlier: (key) =>
        `Redis evicts ${key}, which the pool remembered from an earlier eviction and no new pick beat.`,
      stale: (key) =>
        `Redis evicts ${key} on a score from an earlier eviction, although it has been used since.`,
      oldPolicy: (key) =>
        `Redis keeps its pool when the policy changes, so it evicts ${key} on the old policy’s score.`,
    } as Record<ChoiceSeen['source'], (key: string, measure: Measure) => string>,
    itself: 'Even the key that was just stored can go.',
    further: (count: number) => `That was not enough, so ${formatCount(count)} more went the same way.`,
    missed: (key: string, measure: Measure, isInPool: boolean) =>
      `${key} ${BETTER[measure]}, but ${isInPool ? 'its score in the pool did not win' : 'was not picked, so it stays'}.`,
    noneBetter: 'A look at every key would have found no better one.',
    again: 'Click a key to guess who goes next.',
    verdicts: {
      right: () => 'You were right!',
      absent: (key) => `Your guess, ${key}, was no longer on the shelf.`,
      exempt: (key) => `Your guess, ${key}, has no TTL, so this policy may never evict it.`,
      chance: (key) => `Your guess, ${key}, had the same chance as any other.`,
      outranked: (key) => `Your guess, ${key}, was a candidate too, but ranked lower.`,
      tied: (key) => `Your guess, ${key}, had the same score, and lost only the tie.`,
      unlucky: (key, measure) =>
        `Good guess: ${key} ${BETTER[measure]}. But Redis did not pick it, so it stays.`,
      unsampled: (key) => `Your guess, ${key}, was not among the candidates, so it could not go.`,
    } as Record<Verdict, (key: string, measure: Measure) => string>,
    scanning:
      'A crawler is reading many pages once each, and every page gets cached. Nobody will ask for them again, but they push out keys that visitors want.',
    scanOver: 'The scan is over. Its keys stay until new ones push them out.',
    scanWinners: {
      'allkeys-lfu':
        'To LRU, a page read once just now looks precious, so the scan flushed the favourites out. LFU counts uses, so it dropped the scan’s pages and kept more favourites.',
      'allkeys-lru':
        'LRU had more hits this time. LFU guards the keys that were popular in the past, which helps only while visitors still want them.',
    },
    scanDraw: 'The scan is over, and neither policy did clearly better for the visitors this time.',
  },
  zh: {
    full: '内存满了，新 key 要进来就得挤掉一个旧的，这叫淘汰。',
    aims: {
      idle: '在 LRU（最近最少使用）策略下，Redis 想淘汰最久没用的 key。',
      unchanged: '在 LRM（最久未修改）策略下，Redis 想淘汰最早写入的 key，不管它被读得多频繁。',
      frequency: '在 LFU（最不经常使用）策略下，Redis 想淘汰粗略访问计数最低的 key。',
      ttl: '在这个策略下，Redis 想淘汰存活时间（TTL）最先结束的 key。',
      random: '在随机策略下，Redis 随便挑一个 key。',
    },
    onlyWithTtl: '永不过期的 key 是安全的。',
    invitation: '点一下你认为会被淘汰的 key，再添加一个 key。',
    guessed: (key) => `你猜 ${key} 会被淘汰。添加一个 key，看看 Redis 是不是也这么想。`,
    neverEvicts: '内存满了，而 noeviction 从不为腾地方而淘汰 key。添加一两个 key，看看 Redis 会怎么办。',
    hasRoom: (node, used, limit) => `${node} 可以用 ${limit}，现在用了 ${used}，还有空间，不必淘汰 key。`,
    unlimited: (node, used) => `${node} 用了 ${used}，没有上限，所以不淘汰任何 key。`,
    replica: (node) => `${node} 是从节点。它不理会自己的上限，只删除主节点淘汰的 key。`,
    outOfMemory: (node) =>
      `${node} 超出了上限，又没有 key 可淘汰，所以用内存不足错误（OOM）拒绝写入。读取照常。`,
    frozen: (node) => `${node} 已被冻结，醒来之前既不执行命令，也不淘汰 key。`,
    misread: (count) =>
      `LRU 和 LFU 共用每个 key 的 24 位，所以更换策略后还没用过的 ${formatCount(count)} 个 key 会被 Redis 误读。`,
    arrivals: {
      sent: (key) => `SET ${key} 正在发往 Redis。`,
      fitted: (key) => `还放得下 ${key}，所以 Redis 直接存入，没有 key 被淘汰。`,
      overLimit: (key) =>
        `Redis 立刻存入 ${key}，哪怕这样会超出内存上限。它只在执行命令之前检查上限，所以要等下一条命令到来时才腾地方。`,
      stuck: (key) =>
        `Redis 只在执行命令之前检查上限，所以存入了 ${key}。现在它超出了上限，策略又不允许淘汰任何 key，下一次写入会被拒绝。`,
      refused: (key) =>
        `Redis 已超出上限，策略又不允许淘汰任何 key，所以拒绝存入 ${key}。客户端收到内存不足错误（OOM）。读取照常。`,
    },
    pressPlay: '按播放键，看它到达。',
    nextCommand: (command) =>
      command ? `下一条命令 ${command} 得等 Redis 先腾出地方。` : 'Redis 得先腾出地方。',
    sample: (count, haveTtl) =>
      `给所有 key 排序既费时间又费内存，所以 Redis 只${haveTtl ? '从带 TTL 的 key 里' : ''}随机抽 ${count} 个。`,
    sampleOne: (haveTtl) => `Redis ${haveTtl ? '从带 TTL 的 key 里' : ''}随机抽一个。`,
    rank: (measure, hasEarlier) =>
      `抽中的 key 进入最多 ${EVICTION_POOL_SIZE} 位的候选池，${BEST_ZH[measure]}的排在最前。` +
      (hasEarlier
        ? '之前淘汰时留下的候选还在池里，带着当时的分数一起比较。'
        : '没被淘汰的会留在池里，下次接着比。'),
    evicts: {
      chance: (key) => `Redis 淘汰 ${key}，根本不看它用得多不多。`,
      sample: (key, measure) => `Redis 淘汰 ${key}，它是候选里${BEST_ZH[measure]}的。`,
      earlier: (key) => `Redis 淘汰 ${key}：候选池从之前的淘汰起就记着它，这次抽中的都没排到它前面。`,
      stale: (key) => `Redis 按之前淘汰时记下的分数淘汰了 ${key}，尽管它后来又被用过。`,
      oldPolicy: (key) => `更换策略时 Redis 不清空候选池，所以按旧策略的分数淘汰了 ${key}。`,
    },
    itself: '刚存入的 key 也可能被淘汰。',
    further: (count) => `这还不够，于是又同样淘汰了 ${formatCount(count)} 个。`,
    missed: (key, measure, isInPool) =>
      `${key} ${BETTER_ZH[measure]}，但${isInPool ? '它在池里的分数没有胜出' : '没被抽中，所以留了下来'}。`,
    noneBetter: '就算查看所有 key，也找不到更合适的。',
    again: '点一个 key，猜猜下一个是谁。',
    verdicts: {
      right: () => '你猜对了！',
      absent: (key) => `你猜的 ${key} 那时已经不在了。`,
      exempt: (key) => `你猜的 ${key} 没有 TTL，这个策略永远不会淘汰它。`,
      chance: (key) => `你猜的 ${key} 和别的 key 机会一样。`,
      outranked: (key) => `你猜的 ${key} 也是候选，但排在后面。`,
      tied: (key) => `你猜的 ${key} 分数相同，只是并列时排在了后面。`,
      unlucky: (key, measure) =>
        `猜得有道理：${key} ${BETTER_ZH[measure]}。可是 Redis 没抽中它，所以它留了下来。`,
      unsampled: (key) => `你猜的 ${key} 不在候选之中，所以不可能被淘汰。`,
    },
    scanning:
      '一个爬虫正把一长串页面各读一遍，每个都被缓存下来。没有人会再读它们，可它们会挤掉访客要用的 key。',
    scanOver: '扫描结束了。它带来的 key 会一直留到被新 key 挤掉。',
    scanWinners: {
      'allkeys-lfu':
        '在 LRU 看来，刚被读过一次的页面比稍早读过的热门 key 更有价值，所以扫描把热门 key 冲掉了。LFU 统计访问次数，所以丢掉扫描的页面，留住了更多热门 key。',
      'allkeys-lru': '这次 LRU 命中更多。LFU 保护的是过去热门的 key，只有访客还要用它们时才有好处。',
    },
    scanDraw: '扫描结束了。对访客来说，这次两种策略没有明显差别。',
  },
});

export type CaptionText = (typeof CAPTION_TEXT)['en'];
