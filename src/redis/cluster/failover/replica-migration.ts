import type { Cluster } from '../cluster.ts';
import { FAIL, HAS_SLOTS, MASTER, SUSPECTED, WANTS_REPLICAS } from '../nodes/flags.ts';
import type { Peer } from '../nodes/peer.ts';

/** A master that was just promoted has no replicas for a moment, until its siblings find it. */
const ORPHAN_DELAY_MS = 5000;

/**
 * A master left without a working replica gets one from the best-supplied shard. Nobody
 * coordinates that: every replica applies the same rule, and only the smallest id moves.
 */
export class ReplicaMigration {
  /** Something has changed since it last found nothing to do. */
  isWorthALook = true;
  private orphanedMs = new Map<Peer, number>();

  constructor(private readonly cluster: Cluster) {}

  tick(): void {
    const { cluster } = this;
    if (!this.isWorthALook || !cluster.settings['cluster-allow-replica-migration'] || !cluster.health.isOk)
      return;
    const { myself, nodes, nowMs } = cluster;
    const siblings = myself.master ? nodes.replicasOf(myself.master) : [];
    const masters = workingCount(siblings) > 1 ? this.census() : [];
    const orphans = masters.filter(
      ({ master, count }) => count === 0 && master.has(HAS_SLOTS) && master.has(WANTS_REPLICAS),
    );
    this.orphanedMs = new Map(orphans.map(({ master }) => [master, this.orphanedMs.get(master) ?? nowMs]));
    this.isWorthALook = orphans.length > 0;
    if (orphans.length === 0) return;

    const most = Math.max(...masters.map(({ count }) => count));
    const spares = masters.flatMap(({ replicas, count }) => (count === most ? replicas : []));
    if (!spares.includes(myself) || spares.some((peer) => peer.id < myself.id)) return;
    if (
      siblings.filter((peer) => !peer.has(SUSPECTED)).length <= cluster.settings['cluster-migration-barrier']
    )
      return;
    const [[orphan, sinceMs]] = this.orphanedMs;
    if (nowMs - sinceMs <= ORPHAN_DELAY_MS) return;
    cluster.server.log(`Migrating to orphaned master ${orphan.id}`);
    cluster.roles.follow(orphan);
  }

  private census(): { master: Peer; replicas: Peer[]; count: number }[] {
    const { nodes } = this.cluster;
    const replicasOf = nodes.replicaLookup();
    return nodes
      .all()
      .filter((peer) => peer.has(MASTER) && !peer.has(FAIL))
      .map((master) => {
        const replicas = replicasOf(master);
        return { master, replicas, count: workingCount(replicas) };
      });
  }
}

function workingCount(replicas: readonly Peer[]): number {
  return replicas.filter((peer) => !peer.has(FAIL)).length;
}
