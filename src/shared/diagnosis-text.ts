import { ADDRESS_REASON_TEXT } from './address-reasons.ts';
import { countOf, formatCount, plural } from './counts.ts';
import type { Reason, Unfitness } from './diagnosis.ts';
import { EXIT_TEXT, MISCONF_TEXT } from './disk-text.ts';
import { causeOf, remedyFor } from './mismatches.ts';
import { OBSTACLE_TEXT } from './obstacles.ts';

/** Spells a length of time, and how long it is from now until a moment of the run. */
export interface Clock {
  duration(ms: number): string;
  until(atMs: number): string;
}

type Sentences = { [Kind in Reason['kind']]: (reason: Reason & { kind: Kind }, clock: Clock) => string };

/** Why a replica cannot become the master, to follow its name. */
export const UNFIT_TEXT: Record<'en' | 'zh', Record<Unfitness, string>> = {
  en: {
    down: 'is down',
    disconnected: 'cannot be reached',
    'ping-stale': 'has not answered for 5 s',
    'priority-zero': 'has priority 0',
    'info-stale': 'has not reported lately',
    'link-down-too-long': 'lost its master too long ago',
    noFailoverSetting: 'is set never to fail over',
    masterHasNoSlots: 'has no slots to take over',
    neverSynced: 'has never synced',
    dataTooOld: 'lost its master too long ago',
  },
  zh: {
    down: '已下线',
    disconnected: '无法连接',
    'ping-stale': '已 5 秒未回应',
    'priority-zero': '优先级为 0',
    'info-stale': '近期没有上报信息',
    'link-down-too-long': '与主节点断开太久',
    noFailoverSetting: '被设为不参与故障转移',
    masterHasNoSlots: '没有可接管的槽',
    neverSynced: '从未同步过',
    dataTooOld: '与主节点断开太久',
  },
};

const REASON_TEXT: Record<'en' | 'zh', Sentences> = {
  en: {
    ...ADDRESS_REASON_TEXT.en,
    ...OBSTACLE_TEXT.en,
    cameBackEmpty: (r) =>
      `${r.master} came back under a new id, so the cluster takes it for a stranger and still waits for the old ${r.master}.`,
    outOfMemory: (r) => `The machine of ${r.master} ran out of memory, so the system killed ${r.master}.`,
    silence: (r, clock) =>
      `The network between ${r.from} and ${r.to} works again, but nothing tells TCP so. It doubled its wait after each try that failed, and ${r.from} next tries in ${clock.until(r.retryAtMs)}.`,
    demoted: (r) => `${r.master} should be the master, but it calls itself a replica.`,
    noReplica: (r) => `${r.master} has no replica to take its place.`,
    replicasDown: (r) =>
      `${r.master} has no running replica to take its place: ${r.replicas.join(', ')} ${plural(r.replicas.length, 'is', 'are')} down or frozen.`,
    unfit: (r) => `${r.replica} ${UNFIT_TEXT.en[r.why]}.`,
    fewVotes: (r) => `${r.candidate} has ${countOf(r.votes, 'vote')}, and needs ${r.needed}.`,
    nextTry: (r, clock) => `Next try in ${clock.until(r.atMs)}.`,
    othersReachIt: () => 'The others can still reach it.',
    cannotRun: (r) => EXIT_TEXT.en[r.cause](r.node),
    mismatch: (r) => `${causeOf(r.mismatch, 'en')} ${remedyFor(r.mismatch, 'en')}`,
    misconf: (r) => MISCONF_TEXT.en(r.node, r.failed),
    answersGossip: (r) =>
      `${r.master} still answers the other nodes on the cluster bus, so none of them suspects it. Mend its disk, or run CLUSTER FAILOVER on a replica.`,
    unwatched: (r) =>
      `Nothing watches ${r.master}. Replication alone never promotes anyone: run REPLICAOF NO ONE on a replica.`,
    noSentinel: () => 'No sentinel is running, so nobody can notice.',
    watchesReplica: (r) =>
      `The sentinels take ${r.node} for the master, but it calls itself a replica. ${r.cannotSaveConfig ? 'It cannot save its config, so it forgets a promotion when it restarts. ' : ''}They put up with that for 20 s longer than down-after-milliseconds.`,
    patience: (r, clock) =>
      `${r.sentinel} allows ${clock.duration(r.limitMs)} of silence (down-after-milliseconds): ${clock.until(r.dueAtMs)} to go.`,
    tilt: (r, clock) =>
      `${r.sentinel} is in TILT, and takes no action for another ${clock.until(r.endsAtMs)}.`,
    noQuorum: (r) =>
      `${countOf(r.count, 'sentinel thinks', 'sentinels think')} that ${r.master} is down, and the quorum is ${r.quorum}.`,
    silentSentinels: (r) =>
      `Of the ${r.known} sentinels that ${r.sentinel} knows, ${countOf(r.silent, 'does', 'do')} not answer.`,
    noGoodReplica: (r) => `${r.leader} was elected, but found no replica to promote.`,
    hasVoted: (r) => `${r.sentinel} has voted for another, which bars it from standing itself.`,
    restartDue: (r, clock) => `A supervisor will start ${r.node} again in ${clock.until(r.atMs)}.`,
    crashLoop: (r, clock) =>
      `${r.node} is in a crash loop: it has ended ${r.count} times in a row, and the next try is in ${clock.until(r.atMs)}. Its log shows how each try went.`,
    killDue: (r, clock) =>
      `${r.node} has been told to shut down. If it has not in ${clock.until(r.atMs)}, it will be killed and started again.`,
    probeFailing: (r) =>
      `Kubernetes will restart ${r.node} after ${countOf(r.limit, 'failed health probe')} in a row, and has counted ${r.count}.`,
    shardInZone: (r) => `${r.master} and all its replicas are in the zone ${r.zone}, which has lost power.`,
    votersInZone: (r) =>
      `The zone ${r.zone} ${r.fate === 'cutOff' ? 'is cut off' : 'has lost power'}, and it holds ${r.count} of the ${r.total} ${r.voters}. A failover needs votes from more than half, so the rest are too few.`,
    nodeTimeout: (r) => `Nobody suspects ${r.master} until it has been silent for cluster-node-timeout.`,
    fewReports: (r) =>
      `${r.observer} knows of ${countOf(r.count, 'master that suspects', 'masters that suspect')} ${r.master}, and FAIL needs ${r.needed}.`,
    minority: (r) =>
      `${r.observer} reaches only ${r.reachable} of the ${countOf(r.size, 'master')}, so no majority can form.`,
    neverPingedAgain: () =>
      'Nodes that met the stranger have erased the old address and no longer ping it, so too few of them will ever hold it failed. Run CLUSTER FAILOVER FORCE on a replica.',
    unassignedSlots: (r) =>
      `No master claims ${countOf(r.count, 'slot')}, so there is nobody to replace. redis-cli --cluster fix gives ${plural(r.count, 'it', 'them')} an owner.`,
  },
  zh: {
    ...ADDRESS_REASON_TEXT.zh,
    ...OBSTACLE_TEXT.zh,
    cameBackEmpty: (r) =>
      `${r.master} 带着新的 ID 回来了，集群把它当作陌生节点，仍在等待原来的 ${r.master}。`,
    outOfMemory: (r) => `${r.master} 所在的机器内存耗尽，操作系统杀掉了 ${r.master}。`,
    silence: (r, clock) =>
      `${r.from} 与 ${r.to} 之间的网络已经恢复，但 TCP 并不知道。它每失败一次就把等待时间加倍，${r.from} 要在 ${clock.until(r.retryAtMs)} 后才会再试。`,
    demoted: (r) => `${r.master} 本应是主节点，却自称从节点。`,
    noReplica: (r) => `${r.master} 没有可以接替它的从节点。`,
    replicasDown: (r) =>
      `${r.master} 没有正在运行的从节点可以接替它：${r.replicas.join('、')} 已下线或被冻结。`,
    unfit: (r) => `${r.replica} ${UNFIT_TEXT.zh[r.why]}。`,
    fewVotes: (r) => `${r.candidate} 得到 ${r.votes} 票，需要 ${r.needed} 票。`,
    nextTry: (r, clock) => `${clock.until(r.atMs)} 后重试。`,
    othersReachIt: () => '其他节点仍能连上它。',
    cannotRun: (r) => EXIT_TEXT.zh[r.cause](r.node),
    mismatch: (r) => causeOf(r.mismatch, 'zh') + remedyFor(r.mismatch, 'zh'),
    misconf: (r) => MISCONF_TEXT.zh(r.node, r.failed),
    answersGossip: (r) =>
      `${r.master} 仍在集群总线上回应其他节点，所以没有谁怀疑它。请修好它的磁盘，或在从节点上执行 CLUSTER FAILOVER。`,
    unwatched: (r) =>
      `没有谁在监视 ${r.master}。单靠复制不会提升任何节点：请在从节点上执行 REPLICAOF NO ONE。`,
    noSentinel: () => '没有哨兵在运行，所以无人察觉。',
    watchesReplica: (r) =>
      `哨兵把 ${r.node} 当作主节点，它却自称从节点。${r.cannotSaveConfig ? '它无法保存配置，所以一重启就忘了自己被提升过。' : ''}哨兵会比 down-after-milliseconds 再多容忍 20 秒。`,
    patience: (r, clock) =>
      `${r.sentinel} 容许 ${clock.duration(r.limitMs)} 的沉默（down-after-milliseconds），还剩 ${clock.until(r.dueAtMs)}。`,
    tilt: (r, clock) => `${r.sentinel} 处于 TILT 模式，${clock.until(r.endsAtMs)} 内不会行动。`,
    noQuorum: (r) => `${r.count} 个哨兵认为 ${r.master} 下线，而法定人数是 ${r.quorum}。`,
    silentSentinels: (r) => `${r.sentinel} 知道的 ${r.known} 个哨兵中有 ${r.silent} 个没有回应。`,
    noGoodReplica: (r) => `${r.leader} 当选了，但找不到可提升的从节点。`,
    hasVoted: (r) => `${r.sentinel} 已投票给别人，因此自己暂时不能参选。`,
    restartDue: (r, clock) => `进程管理器将在 ${clock.until(r.atMs)} 后重启 ${r.node}。`,
    crashLoop: (r, clock) =>
      `${r.node} 陷入了崩溃循环：已连续退出 ${r.count} 次，${clock.until(r.atMs)} 后再试。每次的经过见它的日志。`,
    killDue: (r, clock) =>
      `${r.node} 已收到关闭通知。如果 ${clock.until(r.atMs)} 后还没退出，就会被强制结束并重启。`,
    probeFailing: (r) =>
      `健康检查连续失败 ${r.limit} 次后，Kubernetes 会重启 ${r.node}，目前已失败 ${r.count} 次。`,
    shardInZone: (r) => `${r.master} 和它所有的从节点都在可用区 ${r.zone}，而该可用区已断电。`,
    votersInZone: (r) =>
      `可用区 ${r.zone} 已${r.fate === 'cutOff' ? '断网' : '断电'}，而 ${r.total} 个${r.voters === 'masters' ? '主节点' : '哨兵'}中有 ${r.count} 个在那里。故障转移需要过半的选票，剩下的不够。`,
    nodeTimeout: (r) => `${r.master} 沉默满 cluster-node-timeout 之前，没有节点会怀疑它。`,
    fewReports: (r) =>
      `据 ${r.observer} 所知，有 ${r.count} 个主节点怀疑 ${r.master}，而 FAIL 需要 ${r.needed} 个。`,
    minority: (r) => `${r.observer} 只能连上 ${r.size} 个主节点中的 ${r.reachable} 个，凑不出多数。`,
    neverPingedAgain: () =>
      '遇到这个陌生节点的节点已抹去旧地址，不再发送 ping，因此认定它已故障的节点永远不够。请在从节点上执行 CLUSTER FAILOVER FORCE。',
    unassignedSlots: (r) =>
      `有 ${formatCount(r.count)} 个槽没有任何主节点认领，因此无从接替。redis-cli --cluster fix 可以为它们指定主节点。`,
  },
};

/** The reasons as a paragraph, for the page and for the command line. */
export function explain(reasons: readonly Reason[], language: 'en' | 'zh', clock: Clock): string {
  const sentenceOf = (reason: Reason): string =>
    (REASON_TEXT[language][reason.kind] as (reason: Reason, clock: Clock) => string)(reason, clock);
  return reasons.map(sentenceOf).join(language === 'zh' ? '' : ' ');
}
