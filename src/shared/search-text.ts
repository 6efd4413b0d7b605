import { countOf, formatCount } from './counts.ts';
import { FAULT_KINDS, type Fault, type FaultKind, type Slowness, type TimedFault } from './faults.ts';
import type { SearchProgress } from './search.ts';

/** What came of the faults, as far as it explains the harm. */
export type Consequence = { atMs: number; node: string } & (
  | { kind: 'promoted' | 'demoted' | 'fullSync' | 'stuck' | 'exited' | 'lockLost' | 'databaseCollapsed' }
  | { kind: 'twoMasters' | 'lockOverlap'; other: string }
  | { kind: 'writesLost' | 'appliedTwice'; count: number }
);

export type StoryLine = TimedFault | Consequence;
type Language = 'en' | 'zh';
type Sentences<T extends { kind: string }> = {
  [Each in T as Each['kind']]: (line: Each, span: string) => string;
};

const MOST_NAMED = 8;

export function inSeconds(ms: number): string {
  return ms < 1000 ? `${Math.round(ms)} ms` : `${Number((ms / 1000).toFixed(1))} s`;
}

function named(names: readonly string[], language: Language): string {
  const others = names.length - MOST_NAMED;
  const rest = language === 'en' ? `${others} more` : `另外 ${others} 个`;
  const listed = others > 1 ? [...names.slice(0, MOST_NAMED), rest] : names;
  return language === 'en' ? new Intl.ListFormat('en-GB').format(listed) : listed.join('、');
}

function slowed(slowness: Slowness, language: Language): string {
  const isEnglish = language === 'en';
  if ('latency' in slowness)
    return isEnglish
      ? `network is ${inSeconds(slowness.latency)} slower each way`
      : `网络单程多了 ${inSeconds(slowness.latency)} 延迟`;
  if ('fsync' in slowness)
    return isEnglish
      ? `disk takes ${inSeconds(slowness.fsync)} for each sync`
      : `磁盘每次同步要 ${inSeconds(slowness.fsync)}`;
  return isEnglish
    ? `processor is ${formatCount(slowness.cpu)} times slower`
    : `处理器慢了 ${formatCount(slowness.cpu)} 倍`;
}

const SENTENCES: Record<Language, Sentences<Fault | Consequence>> = {
  en: {
    kill: ({ target }, span) =>
      `${target} is killed. After ${span} it starts again, knowing only what is on its disk.`,
    stop: ({ target }, span) => `${target} is asked to shut down, and is started again after ${span}.`,
    restart: ({ target }) =>
      `${target} is killed and starts again at once, knowing only what is on its disk.`,
    wipe: ({ target }, span) => `${target} is killed. After ${span} it starts again with an empty disk.`,
    powerOff: ({ target }, span) => `The machine of ${target} has no power for ${span}.`,
    pause: ({ target }, span) => `${target} is frozen for ${span}.`,
    cut: ({ sides: [from, to], isOneWay }, span) =>
      isOneWay
        ? `For ${span}, nothing that ${named(from, 'en')} may send reaches ${named(to, 'en')}.`
        : `For ${span}, a cut in the network parts ${named(from, 'en')} from ${named(to, 'en')}.`,
    slow: ({ target, slowness }, span) => `For ${span}, ${target}’s ${slowed(slowness, 'en')}.`,
    shiftClock: ({ target, byMs }) =>
      `The clock of ${target} jumps ${byMs < 0 ? 'back' : 'ahead'} by ${inSeconds(Math.abs(byMs))}.`,
    fillDisk: ({ target }, span) => `The disk of ${target} is full for ${span}.`,
    failover: ({ target, command }) => `Someone sends ${command} to ${target}.`,
    dropReply: ({ target }) => `The next write from ${target} is executed, but its reply is lost.`,
    promoted: ({ node }) => `${node} is promoted to master.`,
    twoMasters: ({ node, other }) => `${node} and ${other} are both masters, and either would take a write.`,
    demoted: ({ node }) => `${node} is made a replica.`,
    fullSync: ({ node }) => `${node} begins to replace all its data with a copy of its master’s.`,
    stuck: ({ node }) => `${node} is out of service, and nothing can take its place.`,
    exited: ({ node }) => `${node} cannot run, and exits.`,
    lockLost: ({ node }) => `${node} no longer has the lock, and does not know it.`,
    lockOverlap: ({ node, other }) => `${node} gets the lock while ${other} is still working under it.`,
    databaseCollapsed: () => 'The database collapses under the queries.',
    writesLost: ({ count }) =>
      `${countOf(count, 'write that was acknowledged is', 'writes that were acknowledged are')} gone.`,
    appliedTwice: ({ node, count }) =>
      `${node} has sent unanswered commands again, so ${countOf(count, 'write is', 'writes are')} applied twice.`,
  },
  zh: {
    kill: ({ target }, span) => `${target} 宕机，${span} 后重新启动，只知道磁盘上的内容。`,
    stop: ({ target }, span) => `${target} 收到关闭请求，${span} 后重新启动。`,
    restart: ({ target }) => `${target} 宕机后立即重新启动，只知道磁盘上的内容。`,
    wipe: ({ target }, span) => `${target} 宕机，${span} 后带着空磁盘重新启动。`,
    powerOff: ({ target }, span) => `${target} 所在的机器断电 ${span}。`,
    pause: ({ target }, span) => `${target} 被冻结 ${span}。`,
    cut: ({ sides: [from, to], isOneWay }, span) =>
      isOneWay
        ? `在 ${span} 内，${named(from, 'zh')} 发出的任何数据都到不了 ${named(to, 'zh')}。`
        : `网络被切断 ${span}：一边是 ${named(from, 'zh')}，另一边是 ${named(to, 'zh')}。`,
    slow: ({ target, slowness }, span) => `在 ${span} 内，${target} 的${slowed(slowness, 'zh')}。`,
    shiftClock: ({ target, byMs }) =>
      `${target} 的时钟${byMs < 0 ? '往回' : '往前'}跳了 ${inSeconds(Math.abs(byMs))}。`,
    fillDisk: ({ target }, span) => `${target} 的磁盘满了 ${span}。`,
    failover: ({ target, command }) => `有人向 ${target} 发送了 ${command}。`,
    dropReply: ({ target }) => `${target} 的下一次写入被执行了，但回复丢失。`,
    promoted: ({ node }) => `${node} 被提升为主节点。`,
    twoMasters: ({ node, other }) => `${node} 和 ${other} 都是主节点，都会接受写入。`,
    demoted: ({ node }) => `${node} 被降为从节点。`,
    fullSync: ({ node }) => `${node} 开始用主节点的副本替换自己的全部数据。`,
    stuck: ({ node }) => `${node} 已无法服务，也没有谁能接替它。`,
    exited: ({ node }) => `${node} 无法运行，退出了。`,
    lockLost: ({ node }) => `${node} 已不再持有锁，但它并不知道。`,
    lockOverlap: ({ node, other }) => `${other} 还在锁内工作，${node} 却拿到了锁。`,
    databaseCollapsed: () => '数据库被查询压垮。',
    writesLost: ({ count }) => `${formatCount(count)} 次已确认的写入丢失了。`,
    appliedTwice: ({ node, count }) =>
      `${node} 重发了没有得到回复的命令，${formatCount(count)} 次写入被执行了两遍。`,
  },
};

export function tellLine(line: StoryLine, language: Language): string {
  const sentence = SENTENCES[language][line.kind] as (line: StoryLine, span: string) => string;
  return sentence(line, 'forMs' in line ? inSeconds(line.forMs) : '');
}

/** For a terminal: the line that comes before the story. */
export function tellFind(triedCount: number, faultCount: number): string {
  return `Try ${triedCount} broke it, and ${countOf(faultCount, 'fault is', 'faults are')} enough:`;
}

/** For a terminal: each line after its time. */
export function tellStory(story: readonly StoryLine[]): string[] {
  return story.map((line) => `${(line.atMs / 1000).toFixed(1).padStart(7)} s  ${tellLine(line, 'en')}`);
}

/** The kinds that a search has tried, each with how often. */
export function talliesOf({ tally }: SearchProgress): [FaultKind, number][] {
  return FAULT_KINDS.flatMap((kind): [FaultKind, number][] => (tally[kind] ? [[kind, tally[kind]]] : []));
}
