import { clusterSummary } from '../../../redis/cluster/inspect.ts';
import { inspectSentinel } from '../../../redis/sentinel/inspect.ts';
import type { Server } from '../../../redis/server/server.ts';
import type { RedisNode } from '../../world/redis-node.ts';
import type { World } from '../../world/world.ts';
import { joined, say, type Words } from '../words.ts';

/** A master and those that follow it, at one moment. */
export interface Shard {
  master: RedisNode;
  replicas: RedisNode[];
}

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
  unfit: (master: string, reasons: string): Words =>
    say(
      `No replica of ${master} may be promoted (${reasons}).`,
      `${master} 没有可提升的从节点（${reasons}）。`,
    ),
  failing: (error: string): Words => say(`Writes fail with ${error}.`, `写入失败：${error}。`),
};

/** The shards that these masters head now. */
export function shardsOf(
  world: World,
  masters: readonly string[],
  canReach: (node: RedisNode) => boolean,
): Shard[] {
  const nodes = [...world.nodes.values()].filter(canReach);
  const follows = ({ server }: RedisNode, master: RedisNode): boolean => {
    const address = server?.config.values.replicaof;
    return address ? world.nodeAt(address) === master : false;
  };
  return nodes
    .filter(({ name }) => masters.includes(name))
    .map((master) => ({ master, replicas: nodes.filter((node) => follows(node, master)) }));
}

export function heirOf({ replicas }: Shard, canReach: (node: RedisNode) => boolean): RedisNode | undefined {
  return replicas.find((node) => canReach(node) && !node.server?.isReplica);
}

/** Why nobody has taken over, in the survivors' own figures. Undefined if they know of no obstacle. */
export function obstacleTo(
  shards: readonly Shard[],
  world: World,
  canReach: (node: RedisNode) => boolean,
): Words | undefined {
  const survivors = [...world.nodes.values()].filter(canReach);
  const headless = shards.filter((shard) => !canReach(shard.master) && !heirOf(shard, canReach));
  const reasons = headless.flatMap(({ master, replicas }) => {
    const heirs = replicas.filter(canReach);
    if (replicas.length === 0) return CAUSES.noReplica(master.name);
    if (heirs.length === 0)
      return CAUSES.replicasLost(master.name, replicas.map(({ name }) => name).join(', '));
    return (
      (world.scenario.topology.mode === 'cluster'
        ? inCluster(master, heirs)
        : underSentinel(master, survivors, world)) ?? []
    );
  });
  return reasons.length > 0
    ? joined(...new Map(reasons.map((reason) => [reason.en, reason])).values())
    : undefined;
}

function inCluster(master: RedisNode, heirs: readonly RedisNode[]): Words | undefined {
  const views = heirs.flatMap(({ server }) => clusterSummary(server as Server) ?? []);
  const [{ reachableMasterCount, size, majority }] = views;
  if (reachableMasterCount < majority) return CAUSES.minority(reachableMasterCount, size, majority);
  const obstacles = views.flatMap(({ election }, index) =>
    election.obstacle
      ? `${heirs[index].name}: ${election.obstacle.kind.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`)}`
      : [],
  );
  return obstacles.length === heirs.length ? CAUSES.unfit(master.name, obstacles.join(', ')) : undefined;
}

function underSentinel(master: RedisNode, survivors: readonly RedisNode[], world: World): Words | undefined {
  const [view] = survivors
    .flatMap(({ server }) => inspectSentinel(server as Server)?.masters ?? [])
    .filter((each) => world.nodeAt(each) === master);
  if (!view) return CAUSES.unwatched(master.name);
  const { reachableSentinels: left, knownSentinels: known, quorum, votesNeeded, replicas } = view;
  if (left < quorum) return CAUSES.noQuorum(left, known, quorum);
  if (left < votesNeeded) return CAUSES.noLeader(left, known, votesNeeded);
  if (replicas.some(({ droppedBy }) => !droppedBy)) return undefined;
  return CAUSES.unfit(
    master.name,
    replicas.map((replica) => `${world.nodeAt(replica)?.name}: ${replica.droppedBy}`).join(', '),
  );
}
