import type { Reason } from '../../../shared/diagnosis.ts';
import type { Refusal } from '../../../shared/obstacles.ts';
import { inspectReplication } from '../../../redis/replication/inspect.ts';
import { Listening } from '../../../redis/server/listening.ts';
import { type Address, labelOf } from '../../../clients/library/request.ts';
import type { Member } from '../../world/member.ts';
import type { RedisNode } from '../../world/redis-node.ts';
import type { World } from '../../world/world.ts';
import type { ShardMember } from '../shards/shard.ts';
import type { Evidence } from './diagnose.ts';
import { MOST_REPLICAS_NAMED } from './limits.ts';

/** Where one member looks for a node, and the directive that says so unless the node itself announced it. */
export interface Dial {
  address: Address;
  setting?: 'replicaof' | 'monitor';
}

/** Why a member that is failing to use a running node does so. Undefined if no setting explains it. */
export function obstacleBetween(
  asker: Member,
  node: RedisNode,
  dial: Dial | undefined,
  { world, refusals }: Evidence,
): Reason | undefined {
  const pair = { asker: asker.name, node: node.name };
  const refusal = refusals.of(node, asker.name);
  if (refusal) return refusal;
  if (node.server?.part(Listening).isLoopbackOnly) return { kind: 'boundToLoopback', ...pair };
  if (areOnSeparateNetworks(asker, node, world)) return { kind: 'separateNetworks', ...pair };
  if (!dial || world.addressing.reached(dial.address, asker) === node) return undefined;
  const address = labelOf(dial.address);
  return dial.setting
    ? { kind: 'misconfigured', ...pair, setting: dial.setting, address }
    : { kind: 'wrongAddress', observer: asker.name, node: node.name, address, hasMoved: false };
}

function areOnSeparateNetworks(one: Member, other: Member, { nodes }: World): boolean {
  const networksOf = (name: string): string[] | undefined => {
    const container = nodes.get(name)?.plan.container;
    return typeof container === 'string'
      ? networksOf(container)
      : container && Object.keys(container.networks);
  };
  const [first, second] = [networksOf(one.name), networksOf(other.name)];
  return first !== undefined && second !== undefined && !first.some((network) => second.includes(network));
}

/** Those between nodes that still do harm. A replica whose link is up has done without what it was refused. */
export function refusalsAmongNodes({ world, refusals }: Evidence): Refusal[] {
  return refusals.all.filter(({ asker }) => {
    const { server, isSentinel } = world.nodes.get(asker) ?? {};
    return server && (isSentinel || inspectReplication(server)?.master?.isLinkUp === false);
  });
}

/** Those that stand in the way of this master's failover. The first asker speaks for all that a node refuses. */
export function refusalsAround(master: ShardMember, evidence: Evidence): Refusal[] {
  const { nodes } = evidence.world;
  const isConcerned = ({ asker, node }: Refusal): boolean =>
    node === master.name
      ? !nodes.get(asker)?.isSentinel
      : nodes.get(node)?.isSentinel === true || master.shard.members.some(({ name }) => name === node);
  return refusalsAmongNodes(evidence)
    .filter(isConcerned)
    .filter(({ node }, index, all) => all.findIndex((each) => each.node === node) === index)
    .slice(0, MOST_REPLICAS_NAMED);
}
