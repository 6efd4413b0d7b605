import { defineText } from '../text/text.ts';

export const DIAGNOSIS_TEXT = defineText({
  en: {
    stuck: 'Why no failover?',
    early: 'Why no failover yet?',
    unwatched: (master: string) =>
      `Nothing watches ${master}. Replication alone never promotes anyone: run REPLICAOF NO ONE on a replica.`,
    noSentinel: 'No sentinel is running, so nobody can notice.',
    patience: (name: string, limit: string, left: string) =>
      `${name} allows ${limit} of silence (down-after-milliseconds): ${left} to go.`,
    tilt: (name: string, left: string) => `${name} is in TILT, and takes no action for another ${left}.`,
    noQuorum: (master: string, count: number, quorum: number) =>
      `${count} ${count === 1 ? 'sentinel thinks' : 'sentinels think'} that ${master} is down, and the quorum is ${quorum}.`,
    unreachable: (name: string, count: number, known: number) =>
      `Of the ${known} sentinels that ${name} knows, ${count} ${count === 1 ? 'does' : 'do'} not answer.`,
    disagreement: 'The others can still reach it.',
    fewVotes: (name: string, votes: number, needed: number) =>
      `${name} has ${votes} ${votes === 1 ? 'vote' : 'votes'}, and needs ${needed}.`,
    noGoodReplica: (name: string) => `${name} was elected, but found no replica to promote.`,
    hasVoted: (name: string) => `${name} has voted for another, which bars it from standing itself.`,
    nextTry: (left: string) => `Next try in ${left}.`,
    nodeTimeout: (master: string) =>
      `Nobody suspects ${master} until it has been silent for cluster-node-timeout.`,
    fewReports: (name: string, master: string, count: number, majority: number) =>
      `${name} knows of ${count} ${count === 1 ? 'master that suspects' : 'masters that suspect'} ${master}, and FAIL needs ${majority}.`,
    minority: (name: string, count: number, size: number) =>
      `${name} reaches only ${count} of the ${size} masters, so no majority can form.`,
    noReplica: (master: string) => `${master} has no running replica to take its slots.`,
  },
  zh: {
    stuck: '为什么没有故障转移？',
    early: '为什么还没有故障转移？',
    unwatched: (master) =>
      `没有谁在监视 ${master}。单靠复制不会提升任何节点：请在从节点上执行 REPLICAOF NO ONE。`,
    noSentinel: '没有哨兵在运行，所以无人察觉。',
    patience: (name, limit, left) =>
      `${name} 容许 ${limit} 的沉默（down-after-milliseconds），还剩 ${left}。`,
    tilt: (name, left) => `${name} 处于 TILT 模式，${left} 内不会行动。`,
    noQuorum: (master, count, quorum) => `${count} 个哨兵认为 ${master} 下线，而法定人数是 ${quorum}。`,
    unreachable: (name, count, known) => `${name} 知道的 ${known} 个哨兵中有 ${count} 个没有回应。`,
    disagreement: '其他哨兵仍能连上它。',
    fewVotes: (name, votes, needed) => `${name} 得到 ${votes} 票，需要 ${needed} 票。`,
    noGoodReplica: (name) => `${name} 当选了，但找不到可提升的从节点。`,
    hasVoted: (name) => `${name} 已投票给别人，因此自己暂时不能参选。`,
    nextTry: (left) => `${left} 后重试。`,
    nodeTimeout: (master) => `${master} 沉默满 cluster-node-timeout 之前，没有节点会怀疑它。`,
    fewReports: (name, master, count, majority) =>
      `据 ${name} 所知，有 ${count} 个主节点怀疑 ${master}，而 FAIL 需要 ${majority} 个。`,
    minority: (name, count, size) => `${name} 只能连上 ${size} 个主节点中的 ${count} 个，凑不出多数。`,
    noReplica: (master) => `${master} 没有正在运行的从节点可以接管它的槽。`,
  },
});

export type DiagnosisText = (typeof DIAGNOSIS_TEXT)['en'];
