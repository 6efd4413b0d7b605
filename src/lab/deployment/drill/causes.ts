import type { Diagnosis, Reason } from '../../../shared/diagnosis.ts';
import { UNFIT_TEXT } from '../../../shared/diagnosis-text.ts';
import { joined, say, type Words } from '../words.ts';

export const CAUSES = {
  unaffected: say('No master was lost.', '没有失去主节点。'),
  replaced: (heir: string, master: string): Words =>
    say(`${heir} took over from ${master}.`, `${heir} 接替了 ${master}。`),
  restarted: (master: string): Words =>
    say(`${master} was restarted before any failover.`, `${master} 在故障转移之前就已重启。`),
  forgot: (master: string): Words =>
    say(
      `${master} was restarted without its latest data, and stayed master, so any replicas copied that.`,
      `${master} 重启后丢了最新的数据却仍是主节点，从节点也随之复制了这份数据。`,
    ),
  splitBrain: (master: string): Words =>
    say(
      `${master} took writes from its own host meanwhile, which were lost.`,
      `其间 ${master} 仍接受本机的写入，这些写入随后丢失。`,
    ),
  noReplica: (master: string): Words => say(`${master} has no replica.`, `${master} 没有从节点。`),
  replicasLost: (master: string, replicas: string): Words =>
    say(
      `${master} was lost with every replica that it has (${replicas}).`,
      `${master} 与它所有的从节点（${replicas}）一同丢失。`,
    ),
  unwatched: (master: string): Words =>
    say(`No sentinel is there to promote a replica of ${master}.`, `没有哨兵来提升 ${master} 的从节点。`),
  noQuorum: (left: number, known: number, quorum: number): Words =>
    say(
      `Sentinels left: ${left} of ${known}. The quorum is ${quorum}.`,
      `哨兵剩余 ${left}/${known} 个，而法定人数是 ${quorum}。`,
    ),
  noLeader: (left: number, known: number, needed: number): Words =>
    say(
      `Sentinels left: ${left} of ${known}. A leader needs a majority of ${needed}.`,
      `哨兵剩余 ${left}/${known} 个，而选出领导者需要 ${needed} 票的多数。`,
    ),
  minority: (left: number, size: number, needed: number): Words =>
    say(
      `Masters left: ${left} of ${size}. A failover needs a majority of ${needed}.`,
      `主节点剩余 ${left}/${size} 个，而故障转移需要 ${needed} 票的多数。`,
    ),
  unfit: (master: string, reasons: Words): Words =>
    say(
      `No replica of ${master} may be promoted (${reasons.en}).`,
      `${master} 没有可提升的从节点（${reasons.zh}）。`,
    ),
  failing: (error: string): Words => say(`Writes fail with ${error}.`, `写入失败：${error}。`),
};

/** A diagnosis in the drill's short words. Undefined if it names no lasting obstacle. */
export function causeOf({ master, reasons }: Diagnosis): Words | undefined {
  const unfit = reasons.filter((reason) => reason.kind === 'unfit');
  const listed = (language: keyof Words): string =>
    unfit
      .map(({ replica, why }) => `${replica} ${UNFIT_TEXT[language][why]}`)
      .join(language === 'zh' ? '，' : ', ');
  const name = master?.name ?? '';
  return unfit.length > 0
    ? CAUSES.unfit(name, say(listed('en'), listed('zh')))
    : reasons.map((reason) => obstacleIn(reason, name)).find(Boolean);
}

function obstacleIn(reason: Reason, master: string): Words | undefined {
  switch (reason.kind) {
    case 'noReplica':
      return CAUSES.noReplica(master);
    case 'replicasDown':
      return CAUSES.replicasLost(master, reason.replicas.join(', '));
    case 'unwatched':
    case 'noSentinel':
      return CAUSES.unwatched(master);
    case 'minority':
      return CAUSES.minority(reason.reachable, reason.size, reason.needed);
    case 'silentSentinels': {
      const { known, quorum, needed } = reason;
      const left = known - reason.silent;
      return left < quorum
        ? CAUSES.noQuorum(left, known, quorum)
        : left < needed
          ? CAUSES.noLeader(left, known, needed)
          : undefined;
    }
    default:
      return undefined;
  }
}

/** Each sentence once. */
export function joinedCauses(causes: readonly Words[]): Words | undefined {
  return causes.length > 0
    ? joined(...new Map(causes.map((cause) => [cause.en, cause])).values())
    : undefined;
}
