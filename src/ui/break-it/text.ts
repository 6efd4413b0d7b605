import { countOf, formatCount } from '../common/format.ts';
import { defineText } from '../text/text.ts';

export const BREAK_IT_TEXT = defineText({
  en: {
    title: 'Break it',
    about:
      'The lab tries faults on copies of this deployment, and mends each one. When some do harm, it looks for the fewest that still do.',
    goal: 'Try to',
    goals: {
      usual: 'lose a write, or keep it down for good',
      overlap: 'give the lock to two workers at once',
      twice: 'have a write applied twice',
      collapse: 'collapse the database',
      expect: 'break this scenario’s own expectations',
    },
    allowed: 'Faults that it may use',
    kinds: {
      kill: 'kill',
      stop: 'shutdown',
      restart: 'instant restart',
      powerOff: 'power cut',
      pause: 'freeze',
      cut: 'network cut',
      slow: 'slowness',
      wipe: 'lost disk',
      shiftClock: 'clock jump',
      fillDisk: 'full disk',
      failover: 'ordered failover',
      dropReply: 'lost reply',
    },
    trying: (count: number, all: number) => `Tried ${formatCount(count)} of ${formatCount(all)}`,
    shrinking: 'It broke. Looking for a simpler way…',
    stop: 'Stop',
    broken: (count: number) =>
      count === 0
        ? 'That happens with no fault at all.'
        : `It breaks, and ${countOf(count, 'fault is', 'faults are')} enough.`,
    notRecovered: 'Long after everything is mended, it has still not recovered.',
    watch: 'Watch it',
    held: (count: number) => `It held in ${countOf(count, 'try', 'tries')}.`,
    stopped: 'It broke, and the search was stopped before it had the simplest way.',
    tried: (most: number, tallies: string[]) =>
      `Each had up to ${countOf(most, 'fault')}${tallies.length > 0 ? ` (${tallies.join(', ')})` : ''}. That is evidence but not proof, as other faults or more tries may still break it.`,
    again: 'Search again',
    longer: 'Try five times as many',
    stockLoad: 'This lab has no client, so the search adds one called writer.',
  },
  zh: {
    title: '找弱点',
    about:
      '实验室在这套部署的副本上尝试各种故障，每个故障随后都会修复。一旦造成损害，就继续找出仍能造成损害的最少故障。',
    goal: '目标',
    goals: {
      usual: '丢失写入，或让它再也恢复不了',
      overlap: '让两个工作进程同时拿到锁',
      twice: '让一次写入被执行两遍',
      collapse: '压垮数据库',
      expect: '让这个场景自己的预期落空',
    },
    allowed: '可以使用的故障',
    kinds: {
      kill: '宕机',
      stop: '正常关闭',
      restart: '立即重启',
      powerOff: '断电',
      pause: '冻结',
      cut: '切断网络',
      slow: '变慢',
      wipe: '磁盘丢失',
      shiftClock: '时钟跳变',
      fillDisk: '磁盘写满',
      failover: '手动故障转移',
      dropReply: '回复丢失',
    },
    trying: (count, all) => `已尝试 ${formatCount(count)} 次，共 ${formatCount(all)} 次`,
    shrinking: '找到了。正在寻找更简单的办法…',
    stop: '停止',
    broken: (count) => (count === 0 ? '不需要任何故障就会发生。' : `找到了：${count} 个故障就够。`),
    notRecovered: '所有故障都修复很久之后，它仍然没有恢复。',
    watch: '观看过程',
    held: (count) => `${formatCount(count)} 次尝试都没能得逞。`,
    stopped: '已经找到了，但搜索在得出最简单的办法之前被停止。',
    tried: (most, tallies) =>
      `每次最多 ${most} 个故障${tallies.length > 0 ? `（${tallies.join('、')}）` : ''}。这只是证据，不是证明：其他故障或更多尝试仍可能得逞。`,
    again: '重新搜索',
    longer: '再试五倍的次数',
    stockLoad: '本实验没有客户端，所以搜索时加了一个名为 writer 的客户端。',
  },
});
