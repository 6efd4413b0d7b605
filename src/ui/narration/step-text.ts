import type { ActionOf, Verb } from '../../lab/scenario/action-schema.ts';
import { countOf, formatCount, formatDuration } from '../common/format.ts';
import { CLI_TEXT, cliSentence } from '../console/cli-text.ts';
import { defineText } from '../text/text.ts';

type Sentences = { [V in Verb]: (action: ActionOf<V>) => string };

function list(names: readonly string[], separator: string): string {
  return names.length > 5 ? `${names.slice(0, 4).join(separator)}…` : names.join(separator);
}

/** One sentence for each thing that can be done. */
export const STEP_TEXT = defineText<Sentences>({
  en: {
    kill: (a) => `${a.kill} is killed. Its connections close, but nobody has called it dead yet.`,
    stop: (a) => `${a.stop} is asked to shut down.`,
    restart: (a) =>
      `${a.restart} starts again, ${a.wipe ? 'with an empty disk' : 'knowing only what is on its disk'}.`,
    pause: (a) => `${a.pause} is frozen. Its connections stay open, and it says nothing.`,
    resume: (a) => `${a.resume} wakes up, unaware that time has passed.`,
    powerOff: (a) => `${a.powerOff} loses power. It falls silent, and unsynced data is gone.`,
    powerOn: (a) => `${a.powerOn} has power again.`,
    cut: ({ cut: [from, to], oneWay }) =>
      `The network is cut ${oneWay ? 'from' : 'between'} ${list(from, ', ')} ${oneWay ? 'to' : 'and'} ${list(to, ', ')}.`,
    heal: () => 'The network heals, and what waited at the cut arrives.',
    slow: (a) => `${a.slow} is slowed down.`,
    unslow: (a) => `${a.unslow} is back to its own speed.`,
    shiftClock: (a) => `The clock of ${a.shiftClock} jumps by ${formatDuration(a.by)}.`,
    hotKey: (a) =>
      a.rate > 0
        ? `Everyone wants “${a.hotKey}”: ${countOf(a.rate, 'read')} a second, all to one server.`
        : `The rush for “${a.hotKey}” is over.`,
    load: (a) => `The traffic from ${a.load} changes.`,
    add: (a) => `${a.add} is launched.`,
    replace: (a) => `${a.replace} is replaced by a new one, with a new address and an empty disk.`,
    remove: (a) => `${a.remove} is taken away. Those who knew it still do.`,
    run: (a) => `${a.node} is sent a command.`,
    cli: (a) => cliSentence(a.cli, CLI_TEXT.en),
    breakpoint: (a) =>
      a.do === 'clear'
        ? 'The breakpoint is cleared.'
        : `A breakpoint waits for ${a.breakpoint === 'any' ? 'the first worker' : a.breakpoint} to reach ${a.before ? `“${a.before}”` : 'its next line'}.`,
    traffic: ({ traffic, rate, absent, absentIds }) =>
      rate === undefined
        ? absentIds
          ? `${traffic} now picks among ${countOf(absentIds, 'id that does', 'ids that do')} not exist.`
          : `The traffic from ${traffic} changes.`
        : `Traffic from ${traffic} is now ${countOf(rate, 'request')} a second${absent ? ', for ids that do not exist' : ''}.`,
    expire: (a) =>
      a.expire === 'hot'
        ? 'The hot key’s TTL is about to run out.'
        : 'Every item was cached at the same moment, and that TTL is about to run out.',
    flush: () => 'The cache is flushed. Every request is a miss until it fills again.',
    warm: () => 'A job loads every item into the cache, with a few range queries.',
    hangUp: () => 'The command is interrupted.',
  },
  zh: {
    kill: (a) => `${a.kill} 被杀死。它的连接已关闭，但还没有谁宣布它下线。`,
    stop: (a) => `${a.stop} 收到关闭请求。`,
    restart: (a) => `${a.restart} 重新启动，${a.wipe ? '磁盘是空的' : '只知道磁盘上的内容'}。`,
    pause: (a) => `${a.pause} 被冻结。连接仍在，但它一言不发。`,
    resume: (a) => `${a.resume} 醒来，不知道时间已经过去。`,
    powerOff: (a) => `${a.powerOff} 断电。它不再响应，未同步的数据丢失。`,
    powerOn: (a) => `${a.powerOn} 恢复供电。`,
    cut: ({ cut: [from, to], oneWay }) =>
      `${list(from, '、')} ${oneWay ? '到' : '与'} ${list(to, '、')} 的网络被切断。`,
    heal: () => '网络恢复，滞留的数据陆续到达。',
    slow: (a) => `${a.slow} 变慢了。`,
    unslow: (a) => `${a.unslow} 恢复了原有速度。`,
    shiftClock: (a) => `${a.shiftClock} 的时钟跳变了 ${formatDuration(a.by)}。`,
    hotKey: (a) =>
      a.rate > 0
        ? `大家都在读“${a.hotKey}”：每秒 ${formatCount(a.rate)} 次，全落在一台服务器上。`
        : `“${a.hotKey}”的热度退去。`,
    load: (a) => `${a.load} 的流量改变了。`,
    add: (a) => `${a.add} 已启动。`,
    replace: (a) => `${a.replace} 被换成新节点，地址是新的，磁盘是空的。`,
    remove: (a) => `${a.remove} 被移走。认识它的节点仍然记得它。`,
    run: (a) => `向 ${a.node} 发送了一条命令。`,
    cli: (a) => cliSentence(a.cli, CLI_TEXT.zh),
    breakpoint: (a) =>
      a.do === 'clear'
        ? '断点已清除。'
        : `断点在等${a.breakpoint === 'any' ? '任一工作进程' : ` ${a.breakpoint} `}执行到${a.before ? `“${a.before}”` : '下一行'}。`,
    traffic: ({ traffic, rate, absent, absentIds }) =>
      rate === undefined
        ? absentIds
          ? `${traffic} 现在从 ${formatCount(absentIds)} 个不存在的 id 中随机挑选。`
          : `${traffic} 的流量改变了。`
        : `${traffic} 现在每秒发来 ${formatCount(rate)} 个请求${absent ? '，查询不存在的 id' : ''}。`,
    expire: (a) =>
      a.expire === 'hot' ? '热点键的 TTL 即将到期。' : '所有商品在同一时刻写入缓存，TTL 即将同时到期。',
    flush: () => '缓存被清空。重新填满之前，请求都不会命中。',
    warm: () => '预热任务用少量范围查询，把所有商品载入缓存。',
    hangUp: () => '命令被中断。',
  },
});
