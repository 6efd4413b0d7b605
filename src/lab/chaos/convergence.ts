import { assert } from '../../sim/assert.ts';
import { digestOfValue } from '../../redis/admin/debug/digest.ts';
import type { RedisNode } from '../world/redis-node.ts';
import type { World } from '../world/world.ts';
import { clusterNodeTable, clusterSlotMap, clusterSummary } from '../../redis/cluster/inspect.ts';
import { inspectReplication } from '../../redis/replication/inspect.ts';
import { inspectSentinel } from '../../redis/sentinel/inspect.ts';
import type { Server } from '../../redis/server/server.ts';
import { sentinelsIn } from '../account/sentinels.ts';

export const IDLE = 'is a master without slots';
export const UNSYNCED = 'is not in sync';
export const REFUSING = 'cannot read the snapshots of its master';
export const STRAY = 'does not follow a master with slots';

/** A replica that has heard from its master within this time is taken to be catching up. */
const STREAMING_MS = 1000;

export function serverOf({ server }: RedisNode): Server {
  assert(server, 'only a node that has been started is inspected');
  return server;
}

/** The first thing that is not as it should be once the faults are over. */
export function disorderIn(world: World): string | undefined {
  const nodes = [...world.nodes.values()];
  const down = nodes.find((node) => !node.isUp || serverOf(node).isLoading);
  if (down) return `${down.name} is not running`;
  const isCluster = world.scenario.topology.mode === 'cluster';
  const strays = isCluster ? clusterMembers(world).filter((node) => isStray(world, node)) : [];
  const refusing = nodes.filter((node) => isRefusing(world, node));
  const others = nodes.filter(
    (node) => !node.isSentinel && !strays.includes(node) && !refusing.includes(node),
  );
  const disorder =
    (isCluster ? clusterDisorder(world) : sentinelDisorder(world)) ?? replicaDisorder(world, others);
  const idle = clusterMembers(world).find((node) => {
    const summary = clusterSummary(serverOf(node));
    return summary?.role === 'master' && summary.slots.length === 0;
  });
  return (
    disorder ??
    (idle && `${idle.name} ${IDLE}`) ??
    (strays[0] && `${strays[0].name} ${STRAY}`) ??
    (refusing[0] && `${refusing[0].name} ${REFUSING}`)
  );
}

/** Those that are still part of the cluster: a wiped node has a new id, and only an operator can add it again. */
export function clusterMembers(world: World): RedisNode[] {
  return [...world.nodes.values()].filter(
    (node) => node.isUp && (clusterSummary(serverOf(node))?.knownNodeCount ?? 0) > 1,
  );
}

function upstreamOf(world: World, node: RedisNode): RedisNode | undefined {
  const address = serverOf(node).config.values.replicaof;
  return address && world.nodeAt(address);
}

function sentinelDisorder(world: World): string | undefined {
  const sentinels = sentinelsIn(world);
  for (const [index, { master: first, replicas }] of world.startingShards.entries()) {
    const shard = [first, ...replicas].filter((node) => world.nodes.get(node.name) === node);
    const masters = shard.filter((node) => !serverOf(node).isReplica);
    if (masters.length !== 1) return `the shard of ${first.name} has ${masters.length} masters`;
    const [master] = masters;
    const stray = shard.find((node) => node !== master && upstreamOf(world, node) !== master);
    if (stray) return `${stray.name} does not follow ${master.name}`;
    for (const sentinel of sentinels) {
      const view = inspectSentinel(serverOf(sentinel))?.masters[index];
      if (!view || world.nodeAt(view) !== master) return `${sentinel.name} does not name ${master.name}`;
      if (view.opinion !== 'up' || view.failover.state !== 'watching')
        return `${sentinel.name} doubts ${master.name}`;
      if (view.reachableSentinels < sentinels.length) return `${sentinel.name} misses a sentinel`;
    }
  }
  return undefined;
}

function clusterDisorder(world: World): string | undefined {
  const members = clusterMembers(world);
  const ids = new Set(members.map((node) => clusterSummary(serverOf(node))?.id));
  const views = members.map((node) => {
    const rows = clusterNodeTable(serverOf(node)).filter(({ id }) => ids.has(id));
    return { node, rows, summary: clusterSummary(serverOf(node)), slots: clusterSlotMap(serverOf(node)) };
  });
  const layoutOf = ({ rows, slots }: (typeof views)[number]): string =>
    JSON.stringify([rows.map(({ id, role, masterId }) => `${id} ${role} ${masterId}`).sort(), slots]);
  for (const view of views) {
    const { node, rows, summary, slots } = view;
    if (summary?.state !== 'ok') return `${node.name} finds the cluster down (${summary?.downReason})`;
    if (slots.some(({ ownerId }) => !ids.has(ownerId)))
      return `${node.name} has slots with an owner that is gone`;
    if (rows.some(({ opinion }) => opinion !== 'ok')) return `${node.name} suspects a running node`;
    if (layoutOf(view) !== layoutOf(views[0])) return `${node.name} and ${views[0].node.name} disagree`;
  }
  return undefined;
}

/** Such a replica may be the last to hold its shard's keys: its master was wiped, or replicas follow each other in a ring. */
export function hasNoMaster(world: World, replica: RedisNode): boolean {
  const { masterId } = clusterSummary(serverOf(replica)) ?? {};
  if (masterId !== undefined)
    return clusterMembers(world).every((each) => clusterSummary(serverOf(each))?.id !== masterId);
  const chain = new Set([replica]);
  for (const node of chain) {
    if (!serverOf(node).isReplica) return false;
    chain.add(upstreamOf(world, node) ?? node);
  }
  return true;
}

/** A master of Redis 8.8 sends its own format to every replica, and no other engine reads that. */
function isRefusing(world: World, node: RedisNode): boolean {
  const master = upstreamOf(world, node);
  return (
    master?.engine === 'redis-8.8' &&
    node.engine !== master.engine &&
    inspectReplication(serverOf(node))?.state !== 'streaming'
  );
}

function isStray(world: World, node: RedisNode): boolean {
  const { masterId } = clusterSummary(serverOf(node)) ?? {};
  const master = upstreamOf(world, node);
  const summary = master && clusterSummary(serverOf(master));
  return masterId !== undefined && !(summary?.id === masterId && summary.slots.length > 0);
}

function replicaDisorder(world: World, nodes: readonly RedisNode[]): string | undefined {
  for (const node of nodes) {
    const master = upstreamOf(world, node);
    if (!master) continue;
    const view = inspectReplication(serverOf(node));
    if (view?.state !== 'streaming') return `${node.name} ${UNSYNCED}`;
    const isBehind = view.offset < (inspectReplication(serverOf(master))?.offset ?? 0);
    const isCatchingUp = isBehind && (view.master?.silentMs ?? Infinity) < STREAMING_MS;
    if (!isCatchingUp && !holdSameData(serverOf(node), serverOf(master)))
      return `${node.name} has other data than ${master.name}`;
  }
  return undefined;
}

function holdSameData(replica: Server, master: Server): boolean {
  return replica.databases.every(({ keyspace: { entries: ours } }, index) => {
    const theirs = master.databases[index]?.keyspace.entries;
    if (ours.size !== (theirs?.size ?? 0)) return false;
    return [...ours.values].every((entry) => {
      const other = theirs.get(entry.key);
      return other?.value === entry.value || digestOfValue(replica, entry) === digestOfValue(master, other);
    });
  });
}
