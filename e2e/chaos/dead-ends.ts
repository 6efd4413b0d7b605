import type { World } from '../../src/lab/world/world.ts';
import { clusterNodeTable, clusterSummary } from '../../src/redis/cluster/inspect.ts';
import { clusterMembers, serverOf } from './convergence.ts';

/** States that Redis 7.2 never leaves without an operator, each told by the rule that holds it there. */
const DEAD_ENDS: Record<string, (world: World) => boolean> = {
  /** A stranger's pong erases the address, so the old id is never pinged again, and too few ever suspect it. */
  'a wiped master is never marked as failed': (world) => {
    const members = clusterMembers(world);
    return members.some((node) =>
      clusterNodeTable(serverOf(node)).some(({ id, slots, opinion, ip }) => {
        const isGone = !members.some((each) => clusterSummary(serverOf(each))?.id === id);
        return isGone && ip === '' && slots.length > 0 && opinion !== 'fail';
      }),
    );
  },
};

export function deadEndOf(world: World): string | undefined {
  return Object.keys(DEAD_ENDS).find((name) => DEAD_ENDS[name](world));
}
