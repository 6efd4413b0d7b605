import type { Reason } from '../../../shared/diagnosis.ts';
import type { RedisNode } from '../../world/redis-node.ts';
import type { World } from '../../world/world.ts';
import { sentinelsIn } from '../sentinels.ts';
import type { ShardMember } from '../shards/shard.ts';
import { MOST_REPLICAS_NAMED } from './limits.ts';

/** What the node's disk has done to it, if anything. */
export function diskReasonsOf({ name, dataFiles: { exitCause, failedWrite } }: RedisNode): Reason[] {
  if (exitCause) return [{ kind: 'cannotRun', node: name, cause: exitCause }];
  return failedWrite ? [{ kind: 'misconf', node: name, failed: failedWrite }] : [];
}

/** The same for those that a failover of this master needs: its replicas and the sentinels. */
export function diskReasonsAround(master: ShardMember, world: World): Reason[] {
  const replicas = master.shard.members
    .filter((each) => each !== master && !each.gone)
    .map(({ node }) => node);
  const sentinels = master.cluster ? [] : sentinelsIn(world);
  return [...replicas, ...sentinels].flatMap(diskReasonsOf).slice(0, MOST_REPLICAS_NAMED);
}
