import type { EventKind } from '../../lab/history/event-kinds.ts';
import type { LabEvent } from '../../lab/history/events.ts';
import { countOf, formatCount, formatDuration, plural } from '../common/format.ts';
import { defineText } from '../text/text.ts';

type Sentences = Record<Exclude<EventKind, 'action'>, (event: LabEvent) => string>;

const delay = ({ detail }: LabEvent): string => formatDuration(Number(detail));
const cause = ({ detail }: LabEvent): string => String(detail).split(/ (?=[A-Z][a-z])/)[0];
/** The whole, then its phases. */
const outageTimes = ({ outage }: LabEvent): string[] =>
  outage ? [outage.toMs - outage.fromMs, ...Object.values(outage.phases ?? {})].map(formatDuration) : [];

/** One sentence for each thing that can happen. */
export const EVENT_TEXT = defineText<Sentences>({
  en: {
    exited: (e) => `${e.node} could not run, and exited. Its log says why.`,
    sdown: (e) =>
      `${e.node} has had no answer from ${e.subject} for too long. It suspects that it is down, and asks the others.`,
    sdownCleared: (e) => `${e.subject} answers again, and ${e.node} drops its suspicion.`,
    odown: (e) => `${e.node} has the quorum (${e.detail}) that ${e.subject} is down.`,
    tryFailover: (e) =>
      `${e.node} has the quorum that ${e.subject} is down, and asks for votes to lead the failover.`,
    voted: (e) => `${e.node} gives its one vote of epoch ${e.detail} to ${e.subject}, the first to ask.`,
    elected: (e) => `${e.node} has a majority of the votes, and leads the failover.`,
    selected: (e) => `${e.node} ranks the replicas, and picks ${e.subject}.`,
    promoted: (e) => `${e.node} is a master now. The others do not know yet.`,
    switched: (e) => `The sentinels now name ${e.subject} as the master.`,
    demoted: (e) => `${e.subject} still calls itself a master, so ${e.node} makes it a replica.`,
    notElected: (e) => `${e.node} did not get enough votes, and gives up for now.`,
    noGoodReplica: (e) => `${e.node} was elected, but no replica is fit to promote.`,
    tilt: (e) =>
      `${e.node} finds that its clock has jumped or that it was stalled, so it stops trusting itself for 30 seconds (TILT).`,
    reboot: (e) => `${e.node} notices that ${e.subject} has restarted.`,
    pfail: (e) =>
      `${e.node} has had no answer from ${e.subject} for a node timeout. It suspects it (PFAIL), and gossips that.`,
    fail: (e) =>
      `${e.node} has heard a majority of masters suspect ${e.subject}, and tells everyone that it has failed.`,
    failCleared: (e) => `${e.subject} answers again, and is no longer held failed.`,
    countdown: (e) =>
      `${e.node} will stand for election in ${delay(e)}. Replicas with less data wait longer.`,
    canvass: (e) => `${e.node} asks the masters for their votes in epoch ${e.detail}.`,
    granted: (e) => `${e.node} gives its one vote of epoch ${e.detail} to ${e.subject}.`,
    won: (e) => `${e.node} has votes from a majority of masters, and takes over its master’s slots.`,
    clusterDown: (e) => `${e.node} finds the cluster down, and refuses requests until that is mended.`,
    clusterOk: (e) => `${e.node} finds every slot served again.`,
    yielded: (e) => `${e.node} learns that ${e.subject} owns the slots now, and becomes its replica.`,
    fullSync: (e) => `${e.node} cannot carry on from where it was, and copies its master’s whole dataset.`,
    fullSyncDone: (e) => `${e.node} has loaded the copy, and follows its master as a replica.`,
    partialSync: (e) => `${e.node} carries on from where it was, out of its master’s backlog.`,
    outputLimit: (e) => `${e.node} drops a connection that has fallen too far behind.`,
    clientFailing: (e) => `Requests from ${e.node} are failing: ${cause(e)}.`,
    clientRecovered: (e) => `Requests from ${e.node} succeed again.`,
    twoMasters: (e) =>
      `${e.node} and ${e.subject} both accept writes to the same keys. Only one history can survive.`,
    failoverOrdered: (e) =>
      `${e.node} is ordered to replace ${e.subject}, so it needs no quorum and no votes.`,
    leftCluster: (e) => `${e.node} has forgotten every other node, and is no longer part of the cluster.`,
    syncFailed: (e) =>
      `${e.node} starts its copy all over again. It has failed ${countOf(Number(e.detail), 'time')} so far.`,
    writesLost: (e) =>
      `${countOf(Number(e.detail), 'write that was', 'writes that were')} acknowledged ${plural(Number(e.detail), 'is', 'are')} now lost.`,
    writesFound: (e) =>
      `Writes that had seemed lost are back. The number still lost is ${formatCount(Number(e.detail))}.`,
    stuck: (e) => `${e.node} is out of service, and no replica will take its place unless someone steps in.`,
    cliDone: (e) => `redis-cli --cluster ${e.subject} has finished.`,
    cliFailed: (e) => `redis-cli stopped before it had finished. Its last line was: ${e.detail}`,
    outageOver: (e) => {
      const [whole, detect, elect, promote, reconnect] = outageTimes(e);
      return `Requests failed for ${whole}: ${detect} to detect, ${elect} to elect, ${promote} to promote and ${reconnect} to reconnect.`;
    },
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
    exited: (e) => `${e.node} 无法运行，已退出。原因见它的日志。`,
    sdown: (e) => `${e.node} 太久没收到 ${e.subject} 的回应，怀疑它已下线，于是询问其他哨兵。`,
    sdownCleared: (e) => `${e.subject} 恢复响应，${e.node} 不再怀疑它。`,
    odown: (e) => `认为 ${e.subject} 下线的哨兵已达法定人数（${e.detail}），由 ${e.node} 确认。`,
    tryFailover: (e) => `${e.node} 确认 ${e.subject} 客观下线，开始拉票以主持故障转移。`,
    voted: (e) => `${e.node} 把纪元 ${e.detail} 的唯一一票投给最先来问的 ${e.subject}。`,
    elected: (e) => `${e.node} 获得多数票，主持故障转移。`,
    selected: (e) => `${e.node} 给从节点排序，选中了 ${e.subject}。`,
    promoted: (e) => `${e.node} 已成为主节点，其他节点还不知道。`,
    switched: (e) => `哨兵现在认定 ${e.subject} 是主节点。`,
    demoted: (e) => `${e.subject} 仍自称主节点，于是 ${e.node} 把它降为从节点。`,
    notElected: (e) => `${e.node} 票数不足，暂时放弃。`,
    noGoodReplica: (e) => `${e.node} 当选了，但没有适合提升的从节点。`,
    tilt: (e) => `${e.node} 发现自己的时钟跳变或曾经停顿，30 秒内它不再相信自己的判断（TILT）。`,
    reboot: (e) => `${e.node} 发现 ${e.subject} 重启过。`,
    pfail: (e) => `${e.node} 在节点超时内没收到 ${e.subject} 的回应，标记为 PFAIL，并通过 gossip 传播。`,
    fail: (e) => `${e.node} 得知多数主节点都怀疑 ${e.subject}，于是向所有节点宣布它已故障。`,
    failCleared: (e) => `${e.subject} 恢复响应，故障标记被清除。`,
    countdown: (e) => `${e.node} 将在 ${delay(e)} 后参选。数据越少的从节点等得越久。`,
    canvass: (e) => `${e.node} 请求各主节点在纪元 ${e.detail} 投票。`,
    granted: (e) => `${e.node} 把纪元 ${e.detail} 的唯一一票投给 ${e.subject}。`,
    won: (e) => `${e.node} 得到多数主节点的选票，接管原主节点的槽。`,
    clusterDown: (e) => `${e.node} 认为集群已下线，在恢复前拒绝请求。`,
    clusterOk: (e) => `${e.node} 看到所有槽都重新有节点负责。`,
    yielded: (e) => `${e.node} 得知这些槽现归 ${e.subject}，于是成为它的从节点。`,
    fullSync: (e) => `${e.node} 无法从断点继续，开始复制主节点的全部数据。`,
    fullSyncDone: (e) => `${e.node} 已加载副本，作为从节点跟随主节点。`,
    partialSync: (e) => `${e.node} 借助主节点的积压缓冲区从断点继续。`,
    outputLimit: (e) => `${e.node} 断开了一个落后太多的连接。`,
    clientFailing: (e) => `${e.node} 的请求正在失败：${cause(e)}。`,
    clientRecovered: (e) => `${e.node} 的请求恢复正常。`,
    twoMasters: (e) => `${e.node} 和 ${e.subject} 都在接受同一批键的写入，最终只有一方的历史能留下。`,
    failoverOrdered: (e) => `${e.node} 奉命替换 ${e.subject}，因此不需要法定人数，也不需要选票。`,
    leftCluster: (e) => `${e.node} 已忘记其他所有节点，不再属于这个集群。`,
    syncFailed: (e) => `${e.node} 从头开始复制数据，此前已失败 ${e.detail} 次。`,
    writesLost: (e) => `已确认的写入中，现有 ${formatCount(Number(e.detail))} 次丢失。`,
    writesFound: (e) => `一些看似丢失的写入又回来了，仍然丢失的有 ${formatCount(Number(e.detail))} 次。`,
    stuck: (e) => `${e.node} 已无法服务。除非有人干预，不会有从节点接替它。`,
    cliDone: (e) => `redis-cli --cluster ${e.subject} 已完成。`,
    cliFailed: (e) => `redis-cli 没有完成就停止了，它的最后一行输出是：${e.detail}`,
    outageOver: (e) => {
      const [whole, detect, elect, promote, reconnect] = outageTimes(e);
      return `请求中断了 ${whole}：发现 ${detect}，选举 ${elect}，提升 ${promote}，重连 ${reconnect}。`;
    },
    saturated: (e) => `${e.node} 只有一个线程，现已满载。请求排队，延迟上升。`,
    lockTaken: (e) => `${e.node} 拿到了锁，开始工作。`,
    lockLost: (e) => `Redis 里已经没有 ${e.node} 的锁，而 ${e.node} 并不知道。`,
    lockOverlap: (e) => `${e.node} 拿到了锁，而 ${e.detail} 仍以为自己持有它。`,
    lockStuck: () => '没有谁在用这把锁，也没有谁能拿到它。',
    lostUpdate: (e) => `${e.node} 把旧值加一后写回，它读取之后的更新因此丢失。`,
    tornRead: (e) => `${e.node} 读取期间，值被改动了。`,
    fenced: (e) => `存储见过比 ${e.detail} 更大的令牌，拒绝了 ${e.node}。数据没有受损。`,
    breakpointHit: (e) =>
      `${e.node} 在“${e.subject}”之前${e.detail === 'kill' ? '被杀死' : e.detail === 'pause' ? '被冻结' : '耽搁了'}。`,
    cooled: (e) => `${e.node} 又有余力了。`,
    databaseQueueing: (e) => `未命中的请求来得比 ${e.node} 答得快。${e.detail} 个连接全忙，队列开始变长。`,
    databaseWasting: (e) => `等待已超过调用方的耐心。${e.node} 算出的结果没人写入缓存，调用方却又来重试。`,
    databaseCollapsed: (e) =>
      `${formatCount(Number(e.detail))} 个查询在排队，${e.node} 内存耗尽而崩溃。现在每次未命中都是错误。`,
    databaseReady: (e) => `${e.node} 恢复了。缓存里仍然缺的，立刻全压到它身上。`,
    databaseDrained: (e) => `${e.node} 追上来了：队列已清空。`,
    breakerOpened: (e) => `${e.node} 熔断：暂时不再查询数据库，未命中的请求立即失败。`,
    breakerClosed: (e) => `${e.node} 发现数据库已恢复，重新开始查询。`,
    hotKeyMissing: () => '热点键已不在 Redis 中，在那里的查找全部未命中。',
    hotKeyCached: (e) => `热点键在缓存中。数据库为它被查询了 ${formatCount(Number(e.detail))} 次。`,
    hitRatioFell: (e) => `命中率降到了 ${e.detail}%。`,
    hitRatioSound: (e) => `缓存命中了 ${e.detail}% 的读取。`,
    callerBlocked: (e) => `${e.subject} 反复请求不存在的商品，被加入黑名单。`,
    hitRatioAlert: (e) => `告警：命中率降到了 ${e.detail}%。`,
  },
});
