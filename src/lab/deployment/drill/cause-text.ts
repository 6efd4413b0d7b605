import { countOf } from '../../../shared/counts.ts';
import { say, type Words } from '../words.ts';

export function inSeconds(ms: number): Words {
  const seconds = Number((Math.ceil(ms / 100) / 10).toFixed(1));
  return say(`${seconds} s`, `${seconds} 秒`);
}

export function listed(names: readonly string[]): Words {
  return say(new Intl.ListFormat('en-GB').format(names), names.join('、'));
}

/** The drill's own sentences. For the rest, it uses those of the account's diagnosis. */
export const CAUSE_TEXT = {
  unaffected: say('No master was lost.', '没有失去主节点。'),
  replaced: (successor: string, master: string): Words =>
    say(`${successor} took over from ${master}.`, `${successor} 接替了 ${master}。`),
  restarted: (master: string): Words =>
    say(`${master} was restarted, and stayed the master.`, `${master} 重启后仍是主节点。`),

  oneMachine: say(
    'All the nodes are taken to be on one machine, because they come from one Compose file, so its loss takes them all.',
    '所有节点都来自同一个 Compose 文件，因此视为在同一台机器上，失去它就失去了全部节点。',
  ),
  withReplicas: (master: string, replicas: readonly string[]): Words =>
    say(
      `${master} was lost with every replica that it has (${listed(replicas).en}).`,
      `${master} 与它所有的从节点（${listed(replicas).zh}）一同丢失。`,
    ),
  withVoters: (place: Words, count: number, total: number, voters: 'sentinels' | 'masters'): Words =>
    say(
      `The ${place.en} holds ${count} of the ${countOf(total, voters.slice(0, -1))}.`,
      `${total} 个${voters === 'masters' ? '主节点' : '哨兵'}中有 ${count} 个在${place.zh}。`,
    ),
  noReplica: (master: string): Words => say(`${master} has no replica.`, `${master} 没有从节点。`),
  noReplicaLeft: (master: string): Words => say(`${master} has no replica left.`, `${master} 已没有从节点。`),
  likewise: (nodes: readonly string[]): Words =>
    say(`The same is true of ${listed(nodes).en}.`, `${listed(nodes).zh} 也是如此。`),
  quoted: (error: string): Words => say(`It says: "${error}"`, `它的报错是：“${error}”`),
  unwatched: (master: string): Words =>
    say(`No sentinel is there to promote a replica of ${master}.`, `没有哨兵来提升 ${master} 的从节点。`),
  noQuorum: (left: number, quorum: number): Words =>
    say(
      `Only ${countOf(left, 'sentinel')} can say that the master is down, and the quorum is ${quorum}.`,
      `只有 ${left} 个哨兵能认定主节点下线，而法定人数是 ${quorum}。`,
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
  unfit: (replica: string, why: Words, isBySentinels: boolean): Words =>
    say(
      `${replica} cannot be promoted, because it ${why.en}${isBySentinels ? ' (-failover-abort-no-good-slave)' : ''}.`,
      `${replica} ${why.zh}，因此不能被提升${isBySentinels ? '（-failover-abort-no-good-slave）' : ''}。`,
    ),
  tilt: (sentinel: string): Words =>
    say(
      `${sentinel} was in TILT, in which a sentinel takes no action.`,
      `${sentinel} 处于 TILT 模式，其间哨兵不采取任何行动。`,
    ),
  demoted: (node: string, byFlag: boolean): Words =>
    byFlag
      ? say(
          `When ${node} restarted, its --replicaof flag made it a replica of the lost master again.`,
          `${node} 重启时，--replicaof 参数又让它成了已丢失的主节点的从节点。`,
        )
      : say(
          `${node} cannot keep its promotion in its config file, so it restarted as a replica of the lost master.`,
          `${node} 无法把提升保存到配置文件里，所以重启后又成了已丢失的主节点的从节点。`,
        ),
  fullCoverage: say(
    'With cluster-require-full-coverage on, the other masters refuse their own keys too.',
    '由于开启了 cluster-require-full-coverage，其他主节点也拒绝处理自己的 key。',
  ),
  minReplicas: (master: string, needed: number, count: number): Words =>
    say(
      `${master} refuses writes, because min-replicas-to-write asks for ${countOf(needed, 'replica')} and it has ${count}.`,
      `${master} 拒绝写入：min-replicas-to-write 要求 ${needed} 个从节点，而它只有 ${count} 个。`,
    ),

  volatileData: (node: string): Words =>
    say(
      `The files of ${node} do not outlast it, as on a tmpfs, so a restart loses everything that it held.`,
      `${node} 的文件不会比进程活得更久（例如在 tmpfs 上），所以一重启就丢掉全部数据。`,
    ),
  emptyRestart: (master: string): Words =>
    say(
      `${master} keeps no AOF, so it restarted without its latest data. It stayed the master, and any replicas copied that.`,
      `${master} 没有开启 AOF，重启后丢了最新的数据。它仍是主节点，从节点也随之复制了这份数据。`,
    ),
  wasBehind: (successor: string): Words =>
    say(
      `${successor} was promoted although it lacked much of the data.`,
      `${successor} 缺少大量数据，却仍被提升了。`,
    ),
  splitBrain: (master: string): Words =>
    say(
      `While it was cut off, ${master} took writes from its own host, which were lost.`,
      `${master} 被隔离期间仍接受本机的写入，这些写入随后丢失。`,
    ),
  unsyncedWrites: (master: string): Words =>
    say(
      `${master} had acknowledged writes that had not yet reached a replica or its disk.`,
      `${master} 已确认的一些写入还没来得及到达从节点或磁盘。`,
    ),

  slowDetection: (directive: string, ms: number): Words =>
    say(
      `A master is suspected only after ${inSeconds(ms).en} of silence (${directive}).`,
      `主节点沉默 ${inSeconds(ms).zh}之后才会被怀疑（${directive}）。`,
    ),
  slowRetry: (ms: number): Words =>
    say(
      `The first try at a failover failed, and the next came ${inSeconds(ms).en} later (twice failover-timeout).`,
      `第一次故障转移没有成功，下一次要等 ${inSeconds(ms).zh}（failover-timeout 的两倍）。`,
    ),
  slowRestart: (master: string): Words =>
    say(`Writes waited until ${master} had started again.`, `写入一直等到 ${master} 重新启动。`),

  programStopped: (program: string, error: string): Words =>
    say(`The program ${program} was stopped by an error: ${error}`, `程序 ${program} 因错误而停止：${error}`),
  clientStuck: (client: string, error: string): Words =>
    say(
      `The servers work, but ${client} does not find its way to them${error ? `: "${error}"` : '.'}`,
      `服务器工作正常，但 ${client} 连不到它们${error ? `：“${error}”` : '。'}`,
    ),
  writesFail: (client: string, error: string): Words =>
    say(
      `The requests of ${client} fail${error ? ` with "${error}"` : ''}.`,
      `${client} 的请求失败${error ? `：“${error}”` : ''}。`,
    ),
};
