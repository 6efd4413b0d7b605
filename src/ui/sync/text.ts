import type { Gap } from '../../lab/sync/story.ts';
import { countOf, formatBytes, formatCount, formatDuration } from '../common/format.ts';
import { ROLE_TEXT } from '../text/roles.ts';
import { defineText } from '../text/text.ts';

/** How much is in a gap: in writes where they are known, and else in bytes. */
const amountOf = ({ from, to, writes }: Gap): string =>
  writes ? countOf(writes.count, 'write') : `${formatBytes(to - from)} of writes`;
const zhAmountOf = ({ from, to, writes }: Gap): string =>
  writes ? `${formatCount(writes.count)} 次写入` : `${formatBytes(to - from)} 的写入`;

/** The number of the last write before a gap. */
const lastBefore = ({ writes }: Gap): string | undefined =>
  writes && writes.first > 1 ? formatCount(writes.first - 1) : undefined;

export const SYNC_TEXT = defineText({
  en: {
    roles: { ...ROLE_TEXT.en, spare: ROLE_TEXT.en.master },
    keys: (count: number) => countOf(count, 'key'),
    frozen: 'frozen',
    down: 'down',
    linkBroken: 'link broken',
    noReplica: 'No server is a replica just now, so there is nothing to sync.',
    stream: 'Writes, oldest first',
    backlog: (count: number) => `Backlog: the latest ${countOf(count, 'write')}`,
    backlogRoom: (bytes: number) => `Backlog: room for about ${formatBytes(bytes)}`,
    position: (name: string, gap: Gap) =>
      lastBefore(gap) ? `${name} has up to write ${lastBefore(gap)}` : `${name} has got this far`,
    unrelated: (name: string, master: string) => `${name} has nothing from this stream of ${master}'s writes`,
    discarding: (name: string) => `${name} throws away all its data`,
    lacking: (name: string, count: number) => `${name} has dropped ${countOf(count, 'write')}`,
    passedOn: 'each write is copied',
    missed: (name: string, gap: Gap) => `${name} has missed ${amountOf(gap)}`,
    stillKept: 'All are still in the backlog',
    gone: ({ goneCount }: Gap) =>
      goneCount
        ? `${formatCount(goneCount)} of them ${goneCount === 1 ? 'has' : 'have'} fallen out of the backlog`
        : 'The oldest have fallen out of the backlog',
    noBacklog: (master: string) => `${master} no longer has a backlog to send them from`,
    asking: (name: string) => `${name} asks:`,
    answering: (name: string) => `${name} answers:`,
    question: (gap: Gap | undefined) =>
      gap
        ? lastBefore(gap)
          ? `Can I continue after write ${lastBefore(gap)}?`
          : 'Can I continue from here?'
        : 'Can I get your writes?',
    answers: {
      partial: 'Yes, the rest is in my backlog.',
      outOfBacklog: 'No, the next write has left my backlog. Start again.',
      otherHistory: 'Your history is not mine. Start again.',
      firstSync: 'You have nothing yet. Take everything.',
    },
    snapshot: 'Snapshot of the whole data set',
    fromSnapshotBriefly: 'from the snapshot',
    fromSnapshot: 'all its data replaced by the snapshot',
    held: (gap: Gap) => `${amountOf(gap)} to follow`,
    buffered: (name: string, bytes: number) => `${formatBytes(bytes)} of writes kept by ${name}`,
    kinds: { partial: 'Partial sync', full: 'Full sync' },
    afterBreak: (ms: number) => `after a ${formatDuration(ms)} break`,
    sent: 'sent',
    soFar: 'so far',
    brokenOff: 'broken off',
    refusals: { snapshotRefused: 'cannot be read', snapshotUnwritable: 'cannot be written' },
    notYet: {
      partial: 'None yet. It sends only the writes that a replica missed.',
      full: 'None yet. It sends the whole data set.',
    },
    partialWhy: (gap: Gap) =>
      gap.to === gap.from ? 'Nothing was missed.' : `Only the ${amountOf(gap)} it missed, from the backlog.`,
    fullWhat: (keys: number | undefined) =>
      keys === undefined ? 'The whole data set' : `All ${countOf(keys, 'key')}`,
    fullWhy: {
      outOfBacklog: (gap: Gap | undefined) =>
        gap?.writes && gap.goneCount
          ? `, because ${countOf(gap.goneCount, 'missed write')} had left the backlog when it asked.`
          : ', because writes that it missed had left the backlog.',
      otherHistory: () => ", because its history of writes was not the master's.",
      firstSync: () => ', because it had nothing to continue from.',
    },
    legend: {
      held: 'write',
      gone: 'left the backlog',
      missed: 'missed',
      resent: 'resent',
      dropped: 'dropped by the replica',
      lost: 'needed, but left the backlog',
    },
    size: 'writes a second',
    actions: { short: 'Break the link for 2 s', long: 'Break it for 10 s' },
    captions: {
      calm: (master: string, replica: string) =>
        `${master} copies each write to its replica ${replica}, and keeps the latest writes in a buffer called the backlog. What happens when the link between them breaks?`,
      masterDown: (master: string, replica: string) =>
        `${master} is not running, so ${replica} has nobody to sync with. It keeps the data that it has.`,
      replicaDown: (master: string, replica: string) =>
        `${replica} is not running, so it takes none of ${master}'s writes.`,
      awaitingRetry: (master: string, replica: string) =>
        `The network works again, but nothing tells TCP so. It doubled its wait after each try that failed, so ${replica} gets ${master}'s writes only at the next try.`,
      stalled: (master: string, replica: string) =>
        `Nothing gets through between ${master} and ${replica}, though ${replica} has not given up its connection yet. Until it does, there is no need to sync again.`,
      awayKept: (master: string, replica: string) =>
        `${replica} has lost its link, and gets none of ${master}'s new writes. Each one pushes the backlog on, but it still holds everything that ${replica} has missed.`,
      awayGone: (master: string, replica: string) =>
        `The backlog has a fixed size, and has now moved past the last write that ${replica} has. ${master} can no longer send ${replica} just what it missed.`,
      awayNew: (master: string, replica: string) =>
        `${replica} is trying to connect to ${master}, to ask for its data.`,
      asking: (master: string, replica: string) =>
        `${replica} has connected. It tells ${master} how far it got, and asks whether it can continue from there. This command is called PSYNC.`,
      partial: (master: string, replica: string) =>
        `Everything that ${replica} missed is still in the backlog, so ${master} says yes and sends only that. This is a partial sync.`,
      full: {
        outOfBacklog: (master: string, replica: string) =>
          `Some of what ${replica} missed has left the backlog, so ${master} must send a snapshot of all its data.`,
        otherHistory: (master: string, replica: string) =>
          `${replica} does not share the history of ${master}'s writes, so ${master} must send a snapshot of all its data.`,
        firstSync: (master: string, replica: string) =>
          `${replica} has nothing to continue from, so ${master} must send a snapshot of all its data.`,
      },
      writesWait: ' This is a full sync. Newer writes follow once the snapshot is across.',
      writesAlongside: (replica: string) =>
        ` This full sync has a second connection, so newer writes keep coming, and ${replica} holds them for later.`,
      bufferFull: (master: string, replica: string) =>
        ` ${replica} has no more room for the newer writes, so they now pile up on ${master}.`,
      failedBefore: (count: number) =>
        ` This is a full sync, and the last ${count === 1 ? 'one was' : `${formatCount(count)} were`} broken off.`,
      loading: (replica: string) =>
        `The snapshot has arrived. ${replica} throws away any data that it had, and loads the snapshot in its place.`,
      partialDone: (replica: string, bytes: number) =>
        `The backlog still held everything that ${replica} had missed, so it caught up with just ${formatBytes(bytes)}. Would a longer break end the same way?`,
      fullDone: (replica: string, bytes: number) =>
        `${replica} replaced whatever data it had with a snapshot of ${formatBytes(bytes)}.`,
      advice:
        ' To avoid that, make the backlog large enough for all the writes of the longest break that you expect.',
      nowStreaming: ' From here on, it needs only each new write.',
    },
  },
  zh: {
    roles: { ...ROLE_TEXT.zh, spare: ROLE_TEXT.zh.master },
    keys: (count) => `${formatCount(count)} 个 key`,
    frozen: '已冻结',
    down: '已宕机',
    linkBroken: '连接断开',
    noReplica: '现在没有从节点，所以没有可同步的东西。',
    stream: '写入，从旧到新',
    backlog: (count) => `积压缓冲区：最近 ${formatCount(count)} 次写入`,
    backlogRoom: (bytes) => `积压缓冲区：约能存 ${formatBytes(bytes)}`,
    position: (name, gap) =>
      lastBefore(gap) ? `${name} 收到了第 ${lastBefore(gap)} 次写入` : `${name} 收到了这里`,
    unrelated: (name, master) => `${name} 没有 ${master} 这段写入里的任何内容`,
    discarding: (name) => `${name} 丢弃自己的全部数据`,
    lacking: (name, count) => `${name} 丢掉了 ${formatCount(count)} 次写入`,
    passedOn: '每次写入都会复制',
    missed: (name, gap) => `${name} 错过了 ${zhAmountOf(gap)}`,
    stillKept: '它们都还在积压缓冲区里',
    gone: ({ goneCount }) =>
      goneCount ? `其中 ${formatCount(goneCount)} 次已被挤出积压缓冲区` : '最早的已被挤出积压缓冲区',
    noBacklog: (master) => `${master} 的积压缓冲区已经没了，无法补发`,
    asking: (name) => `${name} 问：`,
    answering: (name) => `${name} 答：`,
    question: (gap) =>
      gap
        ? lastBefore(gap)
          ? `能从第 ${lastBefore(gap)} 次写入之后继续吗？`
          : '能从这里继续吗？'
        : '能把你的写入给我吗？',
    answers: {
      partial: '可以，剩下的都在积压缓冲区里。',
      outOfBacklog: '不行，下一次写入已被挤出缓冲区。从头来。',
      otherHistory: '你的写入历史和我的不同。从头来。',
      firstSync: '你还什么都没有。全部拿去。',
    },
    snapshot: '整个数据集的快照',
    fromSnapshotBriefly: '来自快照',
    fromSnapshot: '全部数据已被快照替换',
    held: (gap) => `${zhAmountOf(gap)}随后发`,
    buffered: (name, bytes) => `${name} 暂存 ${formatBytes(bytes)} 写入`,
    kinds: { partial: '部分同步', full: '全量同步' },
    afterBreak: (ms) => `断开 ${formatDuration(ms)} 之后`,
    sent: '已发送',
    soFar: '已收到',
    brokenOff: '已中断',
    refusals: { snapshotRefused: '读不懂', snapshotUnwritable: '写不出' },
    notYet: { partial: '还没发生过。它只发送从节点错过的写入。', full: '还没发生过。它发送整个数据集。' },
    partialWhy: (gap) =>
      gap.to === gap.from ? '没有错过任何写入。' : `只有它错过的 ${zhAmountOf(gap)}，都在积压缓冲区里。`,
    fullWhat: (keys) => (keys === undefined ? '整个数据集' : `全部 ${formatCount(keys)} 个 key`),
    fullWhy: {
      outOfBacklog: (gap) =>
        gap?.writes && gap.goneCount
          ? `，因为它询问时有 ${formatCount(gap.goneCount)} 次错过的写入已不在积压缓冲区。`
          : '，因为它错过的写入已不在积压缓冲区。',
      otherHistory: () => '，因为它的写入历史与主节点不同。',
      firstSync: () => '，因为它没有可以接着同步的数据。',
    },
    legend: {
      held: '写入',
      gone: '已不在积压缓冲区',
      missed: '错过的',
      resent: '补发的',
      dropped: '被从节点丢掉的',
      lost: '需要但已不在缓冲区',
    },
    size: '次写入每秒',
    actions: { short: '断开连接 2 秒', long: '断开 10 秒' },
    captions: {
      calm: (master, replica) =>
        `${master} 把每次写入复制给从节点 ${replica}，并把最近的写入留在复制积压缓冲区里。它们之间的连接断了会怎样？`,
      masterDown: (master, replica) => `${master} 没在运行，${replica} 无处同步，只能保留已有的数据。`,
      replicaDown: (master, replica) => `${replica} 没在运行，所以不会处理 ${master} 的写入。`,
      awaitingRetry: (master, replica) =>
        `网络已经恢复，但 TCP 并不知道。它每失败一次就把等待时间加倍，所以 ${replica} 要等到下一次重试才能收到 ${master} 的写入。`,
      stalled: (master, replica) =>
        `${master} 与 ${replica} 之间什么都传不过去，不过 ${replica} 还没有放弃这条连接。在它放弃之前，不需要重新同步。`,
      awayKept: (master, replica) =>
        `${replica} 的连接断了，收不到 ${master} 的新写入。每次写入都把积压缓冲区向前推，但 ${replica} 错过的内容还都在里面。`,
      awayGone: (master, replica) =>
        `积压缓冲区的大小是固定的，它已经越过了 ${replica} 收到的最后一次写入。${master} 没法只补发 ${replica} 错过的部分了。`,
      awayNew: (master, replica) => `${replica} 正在尝试连接 ${master}，向它索要数据。`,
      asking: (master, replica) =>
        `${replica} 连上了。它告诉 ${master} 自己收到了哪里，并问能否从那里继续。这条命令叫 PSYNC。`,
      partial: (master, replica) =>
        `${replica} 错过的内容都还在积压缓冲区里，所以 ${master} 同意了，并且只发送这些。这就是部分同步。`,
      full: {
        outOfBacklog: (master, replica) =>
          `${replica} 错过的内容有些已不在积压缓冲区里，所以 ${master} 只能发送全部数据的快照。`,
        otherHistory: (master, replica) =>
          `${replica} 的写入历史与 ${master} 不同，所以 ${master} 只能发送全部数据的快照。`,
        firstSync: (master, replica) =>
          `${replica} 没有可以接着同步的数据，所以 ${master} 只能发送全部数据的快照。`,
      },
      writesWait: '这就是全量同步。更新的写入会在快照传完之后再发过去。',
      writesAlongside: (replica) =>
        `这次全量同步另用一条连接，所以更新的写入照常传来，由 ${replica} 先存着。`,
      bufferFull: (master, replica) => `${replica} 已存不下更新的写入，它们现在积压在 ${master} 上。`,
      failedBefore: (count) => `这就是全量同步，而之前的 ${formatCount(count)} 次都中断了。`,
      loading: (replica) => `快照到了。${replica} 丢弃原有的全部数据，改为加载这份快照。`,
      partialDone: (replica, bytes) =>
        `${replica} 错过的内容都还在积压缓冲区里，所以只用 ${formatBytes(bytes)} 就追上了。断得更久，结果还一样吗？`,
      fullDone: (replica, bytes) => `${replica} 用 ${formatBytes(bytes)} 的快照替换了原有的一切。`,
      advice: '要避免这种情况，积压缓冲区得装得下最长断线期间的全部写入。',
      nowStreaming: '从现在起，它只需要每一次新的写入。',
    },
  },
});

export type SyncText = typeof SYNC_TEXT.en;
