import type { Cluster } from '../cluster.ts';
import { MASTER } from '../nodes/flags.ts';
import type { Peer } from '../nodes/peer.ts';

/** Takes the highest config epoch without a vote. False when it had it already. */
export function bumpEpoch(cluster: Cluster): boolean {
  const { myself } = cluster;
  const highest = Math.max(cluster.currentEpoch, ...cluster.nodes.all().map((peer) => peer.configEpoch));
  if (myself.configEpoch !== 0 && myself.configEpoch === highest) return false;
  cluster.server.log(`New configEpoch set to ${takeNextEpoch(cluster)}`);
  return true;
}

/** Two masters with one epoch could never settle a disputed slot, so the smaller id moves on. */
export function settleCollision(cluster: Cluster, other: Peer): void {
  const { myself } = cluster;
  if (other.configEpoch !== myself.configEpoch || !other.has(MASTER) || !myself.has(MASTER)) return;
  if (myself.id >= other.id) return;
  const epoch = takeNextEpoch(cluster);
  cluster.server.log(
    `WARNING: configEpoch collision with node ${other.label}. configEpoch set to ${epoch}`,
    'verbose',
  );
}

function takeNextEpoch(cluster: Cluster): number {
  cluster.myself.edit({ configEpoch: ++cluster.currentEpoch });
  cluster.saveSoon('synced');
  return cluster.currentEpoch;
}
