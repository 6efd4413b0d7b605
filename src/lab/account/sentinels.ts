import type { Master } from '../../redis/sentinel/master.ts';
import { Sentinel } from '../../redis/sentinel/sentinel.ts';
import type { RedisNode } from '../world/redis-node.ts';
import type { World } from '../world/world.ts';

/** Running or not. */
export function sentinelsIn({ nodes }: World): RedisNode[] {
  return [...nodes.values()].filter(({ isSentinel }) => isSentinel);
}

/** That sentinel's own records of the masters that it monitors. A node that is no sentinel has none. */
export function mastersMonitoredBy({ server }: RedisNode): Master[] {
  return [...(server?.existingPart(Sentinel)?.masters.values() ?? [])];
}
