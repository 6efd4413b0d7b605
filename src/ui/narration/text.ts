import type { EventKind } from '../../lab/history/event-kinds.ts';
import type { LabEvent } from '../../lab/history/events.ts';
import { obstacleInWords, type Refusal } from '../../shared/obstacles.ts';
import { countOf, formatBytes, formatCount, formatDuration } from '../common/format.ts';
import { MIGRATION_EVENT_TEXT } from '../slots/migration-text.ts';
import { defineText } from '../text/text.ts';
import { CONCLUSION_TEXT, conclusionInWords } from './conclusion-text.ts';
import { DISK_EVENT_TEXT } from './disk-text.ts';
import { ENGINE_EVENT_TEXT } from './engine-text.ts';
import { mismatchSentences } from './mismatch-text.ts';
import { list } from './step-text.ts';
import { PROGRAM_EVENT_TEXT } from './program-text.ts';
import { SUPERVISOR_EVENT_TEXT } from './supervisor-text.ts';

type Sentences = Record<Exclude<EventKind, 'action'>, (event: LabEvent) => string>;

const delay = ({ detail }: LabEvent): string => formatDuration(Number(detail));
const cause = ({ detail }: LabEvent): string => String(detail).split(/ (?=[A-Z][a-z])/)[0];
const agreeing = ({ detail }: LabEvent): string[] => String(detail).split('/');
const { en, zh } = CONCLUSION_TEXT;
const told = ({ outage }: LabEvent, text: typeof en): string =>
  conclusionInWords({ kind: 'over', outage }, text)[1];

/** One sentence for each thing that can happen. */
export const EVENT_TEXT = defineText<Sentences>({
  en: {
    ...DISK_EVENT_TEXT.en,
    ...ENGINE_EVENT_TEXT.en,
    ...MIGRATION_EVENT_TEXT.en,
    ...SUPERVISOR_EVENT_TEXT.en,
    ...PROGRAM_EVENT_TEXT.en,
    zoneLost: ({ subject, detail, names = [] }) =>
      `The whole zone ${subject} ${detail === 'cutOff' ? 'is cut off from the others' : 'has lost power'}. A zone is a group of hosts that can fail together${names.length > 0 ? ` (this one holds ${list(names, ', ')})` : ''}.`,
    exited: (e) => `${e.node} could not run, and exited. Its log says why.`,
    sdown: (e) =>
      e.detail === 'misconf'
        ? `${e.node} has had only errors from ${e.subject} for too long, which counts as no answer. It asks the other sentinels whether they agree.`
        : `${e.node} has had no answer from ${e.subject} for too long. The fault could be its own, so it asks the other sentinels whether they agree.`,
    sdownCleared: (e) => `${e.subject} answers again, and ${e.node} drops its suspicion.`,
    odown: (e) =>
      `Enough sentinels agree that ${e.subject} is down: ${e.node} has heard from ${agreeing(e)[0]}, and needs ${agreeing(e)[1]}. That number is called the quorum.`,
    tryFailover: (e) =>
      `Enough sentinels agree that ${e.subject} is down. Only one of them may replace it, so ${e.node} asks the others to vote for it as leader.`,
    voted: (e) => `${e.node} has one vote in this round, and gives it to ${e.subject}, the first to ask.`,
    elected: (e) =>
      `${e.node} has more than half of the votes, so no other can win. It will now replace the master, which is called a failover.`,
    selected: (e) => `${e.node} compares the replicas, and picks ${e.subject} to be the new master.`,
    promoted: (e) => `${e.node} is a master now, and takes writes. The others have yet to hear of it.`,
    switched: (e) => `A client that asks a sentinel for the master is now sent to ${e.subject}.`,
    demoted: (e) =>
      `${e.subject} still calls itself a master, so ${e.node} makes it a replica. It must give up its own data for a copy of the new master’s.`,
    notElected: (e) =>
      `${e.node} did not get enough votes, so it may not replace the master. It has to wait before it can ask again.`,
    noGoodReplica: (e) => `${e.node} was elected, but no replica is fit to promote.`,
    tilt: (e) =>
      `${e.node} finds that its clock has jumped or that it was stalled, so it stops trusting itself for 30 seconds (TILT).`,
    reboot: (e) => `${e.node} notices that ${e.subject} has restarted.`,
    pfail: (e) =>
      `${e.node} has had no answer from ${e.subject} for too long. The fault could be its own, so it only suspects, and mentions that to the others.`,
    fail: (e) =>
      `${e.node} has heard that more than half of the masters suspect ${e.subject}. That settles it, and it tells everyone that ${e.subject} is down.`,
    failCleared: (e) => `${e.subject} answers again, so the cluster no longer takes it for dead.`,
    countdown: (e) =>
      `${e.node} could replace its master, but first waits ${delay(e)}. A replica with less data waits longer, so the best copy gets to ask for votes first.`,
    canvass: (e) =>
      `${e.node} asks the masters for their votes. It needs more than half, so that two replicas cannot both take over.`,
    granted: (e) => `${e.node} has one vote in this round, and gives it to ${e.subject}.`,
    won: (e) => `${e.node} has votes from more than half of the masters, and takes over its master’s keys.`,
    clusterDown: (e) =>
      `${e.node} cannot be sure that every key has a working master, so it refuses requests until it can.`,
    clusterOk: (e) => `${e.node} finds that every key has a working master again.`,
    yielded: (e) => `${e.node} learns that ${e.subject} has taken over its keys, and becomes its replica.`,
    fullSync: (e) =>
      `${e.node} cannot carry on from where it was, and copies its master’s whole dataset${e.detail ? ' over a second connection, while new writes keep coming on the first' : ''}.`,
    fullSyncDone: (e) => `${e.node} has loaded the copy, and follows its master as a replica.`,
    partialSync: (e) =>
      `${e.node} carries on from where it was, as its master still has the writes that it missed.`,
    oomKilled: (e) =>
      `The machine has used up its ${formatBytes(Number(e.detail))} of memory, so the system kills ${e.node} without warning.`,
    childOomKilled: (e) =>
      `The machine has used up its ${formatBytes(Number(e.detail))} of memory, so the system kills the child process that was saving the data of ${e.node}.`,
    outputLimit: (e) => `${e.node} drops a connection that has fallen too far behind.`,
    clientFailing: (e) => `Requests from ${e.node} are failing: ${cause(e)}.`,
    clientWaiting: (e) =>
      `A call from ${e.node} has had no answer for a second. It has not failed: it just waits.`,
    clientUnobserved: (e) =>
      `${e.node} talks to Redis through neither ioredis nor node-redis, so its requests and outages are unknown.`,
    appliedTwice: ({ node, subject, detail }) =>
      detail === 1
        ? `${node} called ${subject} once, and Redis has applied it twice. The reply never came, so the client library sent it again.`
        : `${formatCount(Number(detail))} writes were applied twice, such as ${subject} from ${node}. Their replies never came, so the client library sent them again.`,
    clientRecovered: (e) => `Requests from ${e.node} succeed again.`,
    twoMasters: (e) => en.twoMasters(e.node, String(e.subject)),
    failoverOrdered: (e) =>
      `${e.node} is ordered to replace ${e.subject}, so it needs no quorum and no votes.`,
    leftCluster: (e) => `${e.node} has forgotten every other node, and is no longer part of the cluster.`,
    linkSilent: (e) =>
      `The network works again, but nothing tells TCP so. It doubled its wait after each try that failed, so ${e.node} will not try to reach ${e.subject} for another ${delay(e)}.`,
    linkResumed: (e) => `TCP on ${e.node} tries again, and this time it gets through to ${e.subject}.`,
    retriesExhausted: (e) =>
      `TCP on ${e.node} has tried to reach ${e.subject} for about 15 minutes. It gives up, and drops the connection.`,
    keepaliveExpired: (e) =>
      `A connection to ${e.subject} had been idle, so TCP on ${e.node} sent keepalive probes to check on it. None was answered, and the connection is dropped.`,
    unsentDropped: (e) =>
      `${e.node} closed a connection that still held data for ${e.subject}. TCP has stopped trying to deliver it, so it will never arrive.`,
    ...mismatchSentences('en'),
    replicaRefused: (e) =>
      `${obstacleInWords(e.refusal as Refusal, 'en')} Until that is mended, it copies nothing.`,
    syncFailed: (e) =>
      `${e.node} starts its copy all over again. It has failed ${countOf(Number(e.detail), 'time')} so far.`,
    writesLost: (e) => en.lost(Number(e.detail), e.droppedCount),
    writesFound: (e) =>
      `Writes that had seemed lost are back. The number still lost is ${formatCount(Number(e.detail))}.`,
    stuck: (e) => en.stuck(e.node),
    cliDone: (e) => `redis-cli --cluster ${e.subject} has finished.`,
    cliFailed: (e) => `redis-cli stopped before it had finished. Its last line was: ${e.detail}`,
    outageOver: (e) => told(e, en),
    saturated: (e) => `${e.node} has one thread, and it is fully busy. Requests queue, and latency climbs.`,
    lockTaken: (e) => `${e.node} has the lock, and starts its job.`,
    lockLost: (e) => `Redis no longer holds the lock for ${e.node}, and ${e.node} does not know.`,
    lockOverlap: (e) => `${e.node} gets the lock while ${e.detail} still believes that it holds it.`,
    lockStuck: () => 'Nobody is using the lock, and nobody can get it.',
    lostUpdate: (e) =>
      `${e.node} writes back an old value plus one, so updates made since its read are lost.`,
    tornRead: (e) => `The value changed while ${e.node} was reading it.`,
    fenced: (e) =>
      `The store has seen a higher token than ${e.detail}, and refuses ${e.node}. No harm is done.`,
    breakpointHit: (e) =>
      `${e.node} ${e.detail === 'kill' ? 'is killed' : e.detail === 'pause' ? 'is frozen' : 'runs late'} just before “${e.subject}”.`,
    cooled: (e) => `${e.node} has time to spare again.`,
    databaseQueueing: (e) =>
      `Misses reach ${e.node} faster than it can answer. Every connection is busy (it has ${e.detail}), and a queue grows.`,
    databaseWasting: (e) =>
      `The wait is now longer than callers’ patience. ${e.node} works on answers that nobody will cache, and they ask again.`,
    databaseCollapsed: (e) =>
      `${e.node} runs out of memory with ${countOf(Number(e.detail), 'query', 'queries')} waiting, and dies. Every miss is now an error.`,
    databaseReady: (e) => `${e.node} is back. Whatever the cache still lacks lands on it at once.`,
    idleConnectionClosed: (e) =>
      `${e.node} closes a connection that has been silent for ${delay(e)}, even if its client is still waiting.`,
    databaseDrained: (e) => `${e.node} has caught up: its queue is empty.`,
    breakerOpened: (e) => `${e.node} stops asking the database for a while, and fails its misses at once.`,
    breakerClosed: (e) => `${e.node} finds the database quick again, and goes back to asking it.`,
    hotKeyMissing: () => 'The hot key is no longer in Redis, so every look-up there misses.',
    hotKeyCached: (e) =>
      `The hot key is in the cache. The database was asked for it ${countOf(Number(e.detail), 'time')}.`,
    hitRatioFell: (e) => `The hit ratio has fallen to ${e.detail}%.`,
    hitRatioSound: (e) => `The cache answers ${e.detail}% of reads.`,
    callerBlocked: (e) => `${e.subject} keeps asking for items that do not exist, and is blocked.`,
    hitRatioAlert: (e) => `An alert fires: the hit ratio has fallen to ${e.detail}%.`,
  },
  zh: {
    ...DISK_EVENT_TEXT.zh,
    ...ENGINE_EVENT_TEXT.zh,
    ...MIGRATION_EVENT_TEXT.zh,
    ...SUPERVISOR_EVENT_TEXT.zh,
    ...PROGRAM_EVENT_TEXT.zh,
    zoneLost: ({ subject, detail, names = [] }) =>
      `整个可用区 ${subject} ${detail === 'cutOff' ? '与其他可用区断开了' : '断电了'}。可用区是一组可能同时出故障的主机${names.length > 0 ? `，这里面有 ${list(names, '、')}` : ''}。`,
    exited: (e) => `${e.node} 无法运行，已退出。原因见它的日志。`,
    sdown: (e) =>
      e.detail === 'misconf'
        ? `${e.node} 太久只收到 ${e.subject} 的报错，这等同于没有回应，于是询问其他哨兵是否同意。`
        : `${e.node} 太久没收到 ${e.subject} 的回应，但问题也可能出在它自己，于是询问其他哨兵是否同意。`,
    sdownCleared: (e) => `${e.subject} 恢复响应，${e.node} 不再怀疑它。`,
    odown: (e) =>
      `认为 ${e.subject} 下线的哨兵够了：${e.node} 数到 ${agreeing(e)[0]} 个，需要 ${agreeing(e)[1]} 个。这个数叫法定人数。`,
    tryFailover: (e) =>
      `认为 ${e.subject} 下线的哨兵够了。只能由一个哨兵来换掉它，所以 ${e.node} 请其他哨兵选它当领导者。`,
    voted: (e) => `${e.node} 这一轮只有一票，投给了最先来问的 ${e.subject}。`,
    elected: (e) => `${e.node} 得票过半，别人不可能再当选。它将换掉主节点，这叫故障转移。`,
    selected: (e) => `${e.node} 比较各个从节点，选中 ${e.subject} 当新的主节点。`,
    promoted: (e) => `${e.node} 已成为主节点，其他节点还不知道。`,
    switched: (e) => `客户端再向哨兵询问主节点时，得到的答案是 ${e.subject}。`,
    demoted: (e) =>
      `${e.subject} 仍自称主节点，于是 ${e.node} 把它降为从节点。它必须丢掉自己的数据，改为复制新的主节点。`,
    notElected: (e) => `${e.node} 票数不足，无权换掉主节点，要等一段时间才能再次拉票。`,
    noGoodReplica: (e) => `${e.node} 当选了，但没有适合提升的从节点。`,
    tilt: (e) => `${e.node} 发现自己的时钟跳变或曾经停顿，30 秒内它不再相信自己的判断（TILT）。`,
    reboot: (e) => `${e.node} 发现 ${e.subject} 重启过。`,
    pfail: (e) =>
      `${e.node} 太久没收到 ${e.subject} 的回应。问题也可能出在它自己，所以它只是怀疑，并顺带告诉其他节点。`,
    fail: (e) => `${e.node} 得知过半主节点都怀疑 ${e.subject}，于是向所有节点宣布它已故障。`,
    failCleared: (e) => `${e.subject} 恢复响应，故障标记被清除。`,
    countdown: (e) =>
      `${e.node} 可以接替主节点，但要先等 ${delay(e)}。数据越少的从节点等得越久，所以最全的副本最先拉票。`,
    canvass: (e) => `${e.node} 向各主节点拉票。得票必须过半，这样就不会有两个从节点同时接替。`,
    granted: (e) => `${e.node} 这一轮只有一票，投给了 ${e.subject}。`,
    won: (e) => `${e.node} 得到过半主节点的选票，接管原主节点的 key。`,
    clusterDown: (e) => `${e.node} 无法确定每个 key 都有可用的主节点，所以暂时拒绝请求。`,
    clusterOk: (e) => `${e.node} 看到每个 key 又都有了可用的主节点。`,
    yielded: (e) => `${e.node} 得知自己的 key 已由 ${e.subject} 接管，于是成为它的从节点。`,
    fullSync: (e) =>
      `${e.node} 无法从断点继续，开始复制主节点的全部数据${e.detail ? '。快照走第二条连接，新的写入仍从第一条传来' : ''}。`,
    fullSyncDone: (e) => `${e.node} 已加载副本，作为从节点跟随主节点。`,
    partialSync: (e) => `${e.node} 从断点继续，因为主节点还留着它错过的写入。`,
    oomKilled: (e) => `机器的 ${formatBytes(Number(e.detail))} 内存用完了，操作系统直接杀掉了 ${e.node}。`,
    childOomKilled: (e) =>
      `机器的 ${formatBytes(Number(e.detail))} 内存用完了，操作系统杀掉了正在为 ${e.node} 保存数据的子进程。`,
    outputLimit: (e) => `${e.node} 断开了一个落后太多的连接。`,
    clientFailing: (e) => `${e.node} 的请求正在失败：${cause(e)}。`,
    clientWaiting: (e) => `${e.node} 的一次调用已经一秒没有回音。它没有失败，只是在等。`,
    clientUnobserved: (e) =>
      `${e.node} 既不通过 ioredis 也不通过 node-redis 访问 Redis，所以它的请求和中断都是未知的。`,
    appliedTwice: ({ node, subject, detail }) =>
      detail === 1
        ? `${node} 只调用了一次 ${subject}，Redis 却执行了两次。回复没有送达，客户端库就把它重发了。`
        : `有 ${formatCount(Number(detail))} 次写入被重复执行，例如 ${node} 的 ${subject}。回复没有送达，客户端库就把它们重发了。`,
    clientRecovered: (e) => `${e.node} 的请求恢复正常。`,
    twoMasters: (e) => zh.twoMasters(e.node, String(e.subject)),
    failoverOrdered: (e) => `${e.node} 奉命替换 ${e.subject}，因此不需要法定人数，也不需要选票。`,
    leftCluster: (e) => `${e.node} 已忘记其他所有节点，不再属于这个集群。`,
    linkSilent: (e) =>
      `网络已经恢复，但 TCP 并不知道。它每失败一次就把等待时间加倍，所以 ${e.node} 还要再过 ${delay(e)} 才会重新联系 ${e.subject}。`,
    linkResumed: (e) => `${e.node} 上的 TCP 再次重传，这一次到达了 ${e.subject}。`,
    retriesExhausted: (e) => `${e.node} 上的 TCP 向 ${e.subject} 重传了约 15 分钟，最终放弃并断开连接。`,
    keepaliveExpired: (e) =>
      `与 ${e.subject} 的连接空闲已久，${e.node} 上的 TCP 发出 keepalive 探测，都没有回应，于是断开连接。`,
    unsentDropped: (e) =>
      `${e.node} 关闭连接时还有数据没送到 ${e.subject}。TCP 已停止重传，这些数据再也不会到达。`,
    ...mismatchSentences('zh'),
    replicaRefused: (e) => `${obstacleInWords(e.refusal as Refusal, 'zh')}在改正之前，它复制不到任何数据。`,
    syncFailed: (e) => `${e.node} 从头开始复制数据，此前已失败 ${e.detail} 次。`,
    writesLost: (e) => zh.lost(Number(e.detail), e.droppedCount),
    writesFound: (e) => `一些看似丢失的写入又回来了，仍然丢失的有 ${formatCount(Number(e.detail))} 次。`,
    stuck: (e) => zh.stuck(e.node),
    cliDone: (e) => `redis-cli --cluster ${e.subject} 已完成。`,
    cliFailed: (e) => `redis-cli 没有完成就停止了，它的最后一行输出是：${e.detail}`,
    outageOver: (e) => told(e, zh),
    saturated: (e) => `${e.node} 只有一个线程，现已满载。请求排队，延迟上升。`,
    lockTaken: (e) => `${e.node} 拿到了锁，开始工作。`,
    lockLost: (e) => `Redis 里已经没有 ${e.node} 的锁，而 ${e.node} 并不知道。`,
    lockOverlap: (e) => `${e.node} 拿到了锁，而 ${e.detail} 仍以为自己持有它。`,
    lockStuck: () => '没有谁在用这把锁，也没有谁能拿到它。',
    lostUpdate: (e) => `${e.node} 把旧值加一后写回，它读取之后的更新因此丢失。`,
    tornRead: (e) => `${e.node} 读取期间，值被改动了。`,
    fenced: (e) => `存储见过比 ${e.detail} 更大的令牌，拒绝了 ${e.node}。数据没有受损。`,
    breakpointHit: (e) =>
      `${e.node} 在“${e.subject}”之前${e.detail === 'kill' ? '宕机了' : e.detail === 'pause' ? '被冻结' : '耽搁了'}。`,
    cooled: (e) => `${e.node} 又有余力了。`,
    databaseQueueing: (e) => `未命中的请求来得比 ${e.node} 答得快。${e.detail} 个连接全忙，队列开始变长。`,
    databaseWasting: (e) => `等待已超过调用方的耐心。${e.node} 算出的结果没人写入缓存，调用方却又来重试。`,
    databaseCollapsed: (e) =>
      `${formatCount(Number(e.detail))} 个查询在排队，${e.node} 内存耗尽而崩溃。现在每次未命中都是错误。`,
    databaseReady: (e) => `${e.node} 恢复了。缓存里仍然缺的，立刻全压到它身上。`,
    idleConnectionClosed: (e) => `${e.node} 关闭了一条已空闲 ${delay(e)} 的连接，哪怕客户端还在等待。`,
    databaseDrained: (e) => `${e.node} 追上来了：队列已清空。`,
    breakerOpened: (e) => `${e.node} 熔断：暂时不再查询数据库，未命中的请求立即失败。`,
    breakerClosed: (e) => `${e.node} 发现数据库已恢复，重新开始查询。`,
    hotKeyMissing: () => '热点 key 已不在 Redis 中，在那里的查找全部未命中。',
    hotKeyCached: (e) => `热点 key 在缓存中。数据库为它被查询了 ${formatCount(Number(e.detail))} 次。`,
    hitRatioFell: (e) => `命中率降到了 ${e.detail}%。`,
    hitRatioSound: (e) => `缓存命中了 ${e.detail}% 的读取。`,
    callerBlocked: (e) => `${e.subject} 反复请求不存在的商品，被加入黑名单。`,
    hitRatioAlert: (e) => `告警：命中率降到了 ${e.detail}%。`,
  },
});
