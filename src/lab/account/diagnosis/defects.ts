import type { Reason } from '../../../shared/diagnosis.ts';
import { nsToMs } from '../../../sim/time.ts';
import { SLOT_COUNT } from '../../../sharding/slots.ts';
import { clusterNodeTable, clusterSummary } from '../../../redis/cluster/inspect.ts';
import { inspectReplication } from '../../../redis/replication/inspect.ts';
import type { Instance } from '../../../redis/sentinel/instances.ts';
import type { Master } from '../../../redis/sentinel/master.ts';
import { Sentinel } from '../../../redis/sentinel/sentinel.ts';
import { labelOf } from '../../../clients/library/request.ts';
import { settingsOf } from '../../scenario/roster.ts';
import type { RedisNode } from '../../world/redis-node.ts';
import { mastersMonitoredBy } from '../sentinels.ts';
import type { Evidence } from './diagnose.ts';
import { diskReasonsOf } from './disks.ts';
import { type Dial, obstacleBetween, refusalsAmongNodes } from './obstacles.ts';

/** Nodes ping each other every second, so a healthy one never owes an answer for this long. */
const SILENCE_MS = 2500;

/** Each node that does not run, and each pair of running nodes that should work together and does not. */
export function defectsIn(evidence: Evidence): Reason[] {
  const { world, shards } = evidence;
  const nodes = [...world.nodes.values()];
  const running = nodes.filter(({ isUp }) => isUp);
  const members = running.filter(({ plan }) => plan.role !== 'spare');
  const isCluster = world.scenario.topology.mode === 'cluster';
  const amongMembers = [
    ...refusalsAmongNodes(evidence),
    ...members.flatMap((node) =>
      node.isSentinel
        ? sentinelDefectsOf(node, members, evidence)
        : [...(isCluster ? busDefectsOf(node, members, evidence) : []), ...linkDefectsOf(node, evidence)],
    ),
  ];
  const count = isCluster ? SLOT_COUNT - shards.slots.ownedCount : 0;
  return [
    ...nodes.filter(({ isUp }) => !isUp).flatMap((node) => exitOf(node, evidence)),
    ...running.flatMap(diskReasonsOf),
    ...new Map(amongMembers.map((reason) => [JSON.stringify(reason), reason])).values(),
    ...(count > 0 ? [{ kind: 'unassignedSlots' as const, count }] : []),
  ];
}

/** For a node that has ended by itself. */
export function exitOf(node: RedisNode, { lastWarnings }: Evidence): Reason[] {
  return [...diskReasonsOf(node), { kind: 'exited', node: node.name, error: lastWarnings.of(node) }];
}

function linkDefectsOf(replica: RedisNode, evidence: Evidence): Reason[] {
  const master = evidence.world.nodes.get(replica.plan.replicaOf ?? '');
  const mismatch = evidence.mismatches.of(replica);
  if (mismatch) return [{ kind: 'mismatch', mismatch }];
  const link = replica.server && inspectReplication(replica.server)?.master;
  if (link && replica.plan.role === 'master' && hasReplicaOf(replica))
    return [{ kind: 'startsAsReplica', node: replica.name, address: labelOf(link) }];
  if (!master?.isUp || link?.isLinkUp || (master.plan.role === 'master' && hasReplicaOf(master))) return [];
  const setting = evidence.world.scenario.topology.mode === 'cluster' ? undefined : 'replicaof';
  const obstacle = obstacleBetween(replica, master, link ? { address: link, setting } : undefined, evidence);
  return [obstacle ?? { kind: 'notReplicating', asker: replica.name, node: master.name }];
}

function hasReplicaOf({ world, plan }: RedisNode): boolean {
  return /^(?!no )\S/i.test(String(settingsOf(world.scenario.topology, plan).replicaof ?? ''));
}

function sentinelDefectsOf(sentinel: RedisNode, members: RedisNode[], evidence: Evidence): Reason[] {
  return mastersMonitoredBy(sentinel).flatMap((master, index): Reason | Reason[] => {
    const nodeOf = (instance: Instance): RedisNode | undefined => nodeMeantBy(instance, evidence);
    const masterNode = nodeOf(master) ?? evidence.world.startingShards.at(index)?.master;
    if (!masterNode?.isUp) return [];
    const upstream =
      masterNode.server?.isReplica && evidence.world.nodes.get(masterNode.plan.replicaOf ?? '');
    if (upstream) {
      const address = labelOf(dialOf(master).address);
      return [
        { kind: 'misconfigured', asker: sentinel.name, node: upstream.name, setting: 'monitor', address },
      ];
    }
    // A sentinel learns of everyone else through the master.
    if (isSilent(master))
      return silenceOf(sentinel, masterNode, { ...dialOf(master), setting: 'monitor' }, evidence);
    const silent = [...master.replicas, ...master.peers].filter(isSilent).flatMap((instance) => {
      const node = nodeOf(instance);
      return node?.isUp ? silenceOf(sentinel, node, dialOf(instance), evidence) : [];
    });
    const known = new Set([sentinel, ...master.instances.map(nodeOf)]);
    const missed = members.filter((node) => !known.has(node) && isDiscoverable(node, masterNode, evidence));
    const whyMissed = (node: RedisNode): Reason => {
      const [peer, pair] = [node.server?.existingPart(Sentinel), { asker: sentinel.name, node: node.name }];
      if (peer?.id === master.sentinel.id) return { kind: 'sharedId', ...pair };
      return peer?.masters.has(master.name) === false
        ? { kind: 'masterNamesDiffer', ...pair }
        : missingOf(sentinel, node, evidence);
    };
    return [...silent, ...missed.map(whyMissed)];
  });
}

/** A sentinel should have heard of each replica that is linked to the master, and of each sentinel that reaches it. */
function isDiscoverable(node: RedisNode, master: RedisNode, evidence: Evidence): boolean {
  const { server, isSentinel, plan } = node;
  if (!server) return false;
  if (!isSentinel)
    return plan.replicaOf === master.name && inspectReplication(server)?.master?.isLinkUp === true;
  const isInTouch = (each: Master): boolean => nodeMeantBy(each, evidence) === master && !isSilent(each);
  return mastersMonitoredBy(node).some(isInTouch);
}

function nodeMeantBy(
  { address: { hostname, ip, port } }: Instance,
  { world }: Evidence,
): RedisNode | undefined {
  return world.nodeAt({ host: ip || hostname, port });
}

function dialOf({ address: { hostname, port } }: Instance): Dial {
  return { address: { host: hostname, port } };
}

function isSilent({ isDown, link, sentinel }: Instance): boolean {
  return isDown || sentinel.nowMs - (link.silentSinceMs ?? Infinity) > SILENCE_MS;
}

function busDefectsOf(node: RedisNode, members: RedisNode[], evidence: Evidence): Reason[] {
  const nowMs = nsToMs(evidence.world.simulation.scheduler.nowNs);
  const rows = new Map((node.server ? clusterNodeTable(node.server) : []).map((row) => [row.id, row]));
  return members.flatMap((other) => {
    const row = rows.get((other.server && clusterSummary(other.server)?.id) ?? '');
    if (!row) return other === node ? [] : missingOf(node, other, evidence);
    const isWell = row.isMyself || nowMs - (row.pingSentAtMs ?? nowMs) <= SILENCE_MS;
    return isWell ? [] : silenceOf(node, other, { address: { host: row.ip, port: row.port } }, evidence);
  });
}

/** For a cluster node whose client port is within reach. It is found through a published port, or at an address that it announces. */
function busObstacleOf(asker: RedisNode, { name, server, plan }: RedisNode): Reason | undefined {
  const port = server && clusterNodeTable(server).find(({ isMyself }) => isMyself)?.busPort;
  if (!server || port === undefined) return undefined;
  const { values } = server.config;
  const published = typeof plan.container === 'object' ? Object.values(plan.container.ports ?? {}) : [];
  const isUnpublished = published.includes(values.port) && !published.includes(port);
  const isAnnounced = Boolean(values['cluster-announce-ip'] || values['cluster-announce-bus-port']);
  return isUnpublished || isAnnounced
    ? { kind: 'busUnreachable', asker: asker.name, node: name, port }
    : undefined;
}

function silenceOf(asker: RedisNode, node: RedisNode, dial: Dial, evidence: Evidence): Reason {
  return (
    obstacleBetween(asker, node, dial, evidence) ??
    busObstacleOf(asker, node) ?? { kind: 'noAnswer', asker: asker.name, node: node.name }
  );
}

function missingOf(asker: RedisNode, node: RedisNode, evidence: Evidence): Reason {
  const dial = { address: evidence.world.addressing.announced(node) };
  return (
    obstacleBetween(asker, node, dial, evidence) ??
    busObstacleOf(asker, node) ?? { kind: 'notFound', asker: asker.name, node: node.name }
  );
}
