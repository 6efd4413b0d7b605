import { countOf, formatCount, plural } from '../common/format.ts';
import { defineText } from '../text/text.ts';

export const OUTCOME_TEXT = defineText({
  en: {
    outage: 'outage',
    failed: (count: number, isOver: boolean) =>
      `${countOf(count, 'request')} failed${isOver ? '' : ' so far'}`,
    noneFailed: 'no request has failed',
    lost: (count: number) => `${plural(count, 'write', 'writes')} lost`,
    lostNote: 'though Redis had said OK',
    noneLost: 'of those that got an OK',
    agree: (name: string) => `Who says ${name} is down?`,
    votesFor: {
      sentinel: (name: string) => `Votes for ${name} to lead`,
      cluster: (name: string) => `Votes for ${name} to take over`,
    },
    heldBy: (master: string, copies: number) => `on ${master}, copied to ${countOf(copies, 'replica')}`,
    needed: (count: number) => `${count} needed`,
    replaces: (successor: string, master: string) => `${successor} has replaced ${master}`,
  },
  zh: {
    outage: '中断',
    failed: (count, isOver) => `${isOver ? '' : '已有 '}${formatCount(count)} 个请求失败`,
    noneFailed: '没有请求失败',
    lost: () => '次写入丢失',
    lostNote: '尽管 Redis 已回复 OK',
    noneLost: '只算已回复 OK 的写入',
    agree: (name) => `谁认为 ${name} 下线了？`,
    votesFor: { sentinel: (name) => `谁投票让 ${name} 主持？`, cluster: (name) => `谁投票让 ${name} 接替？` },
    heldBy: (master, copies) => `在 ${master} 上，已复制到 ${copies} 个从节点`,
    needed: (count) => `需要 ${count} 个`,
    replaces: (successor, master) => `${successor} 已接替 ${master}`,
  },
});
