import type { Explanation, Reason } from '../../../shared/diagnosis.ts';
import type { RedisNode } from '../../world/redis-node.ts';
import { sentinelsIn } from '../sentinels.ts';
import type { ShardMember } from '../shards/shard.ts';
import type { Evidence } from './diagnose.ts';

/** Puts first the lost zone, if there is one, that by itself holds too much of what the failover needs. */
export function withZones(explanation: Explanation, master: ShardMember, evidence: Evidence): Explanation {
  const { world, zones } = evidence;
  const causes = [...world.zones].flatMap((zone): Reason[] => {
    const fate = zones.fateOf(zone);
    if (!fate) return [];
    const countIn = (nodes: RedisNode[]): number =>
      nodes.filter(({ machine }) => machine.zone === zone).length;
    return explanation.reasons.flatMap((reason): Reason[] => {
      if (reason.kind === 'replicasDown') {
        const shard = [master.node, ...reason.replicas.map((name) => world.nodeNamed(name))];
        const isWithin = fate === 'unpowered' && countIn(shard) === shard.length;
        return isWithin ? [{ kind: 'shardInZone', zone, master: master.name }] : [];
      }
      const { voters, nodes, observer } = electorateOf(reason, evidence) ?? {};
      if (!voters || !nodes || world.nodes.get(observer ?? '')?.machine.zone === zone) return [];
      const [count, total] = [countIn(nodes), nodes.length];
      return count * 2 >= total ? [{ kind: 'votersInZone', zone, fate, voters, count, total }] : [];
    });
  });
  return { ...explanation, reasons: [...causes.slice(0, 1), ...explanation.reasons] };
}

interface Electorate {
  voters: 'sentinels' | 'masters';
  nodes: RedisNode[];
  /** The node that finds too few of them. */
  observer?: string;
}

function electorateOf(reason: Reason, { world, shards }: Evidence): Electorate | undefined {
  if (reason.kind === 'minority')
    return {
      voters: 'masters',
      nodes: [...shards.slots.owners].map(({ node }) => node),
      observer: reason.observer,
    };
  if (reason.kind !== 'silentSentinels' && reason.kind !== 'noSentinel') return undefined;
  const nodes = sentinelsIn(world);
  return { voters: 'sentinels', nodes, observer: reason.kind === 'noSentinel' ? undefined : reason.sentinel };
}
