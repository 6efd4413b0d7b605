import { SLOT_COUNT } from '../../sharding/slots.ts';
import type { Cluster } from './cluster.ts';
import type { ClusterSummary } from './inspect-types.ts';
import { FAIL, HAS_SLOTS, MASTER, SUSPECTED } from './nodes/flags.ts';

/** A master that has just started, or just left a minority, first waits to hear if it was replaced. */
const START_DELAY_MS = 2000;
const SHORTEST_REJOIN_MS = 500;
const LONGEST_REJOIN_MS = 5000;

/** `cluster_state`: this node's own opinion of whether it should serve keys. */
export class Health {
  isOk = false;
  downReason: ClusterSummary['downReason'] = 'starting';
  /** Masters with slots. Each has a say in failure detection and a vote in elections. */
  size = 0;
  reachableCount = 0;
  private firstAssessedMs: number | undefined;
  private lastInMinorityMs = -Infinity;

  constructor(private readonly cluster: Cluster) {}

  get majority(): number {
    return (this.size >> 1) + 1;
  }

  assess(): void {
    const { cluster } = this;
    const { nowMs, server } = cluster;
    const isMaster = cluster.myself.has(MASTER);
    this.firstAssessedMs ??= nowMs;
    if (isMaster && !this.isOk && nowMs - this.firstAssessedMs < START_DELAY_MS) return;

    const { size, reachableCount } = this;
    let reason = this.takeCensus();
    if (size !== this.size || reachableCount !== this.reachableCount) cluster.summaryChanged();
    if (this.reachableCount < this.majority) {
      this.lastInMinorityMs = nowMs;
      reason ??= 'minority';
    }
    const rejoinMs = Math.min(Math.max(cluster.timeoutMs, SHORTEST_REJOIN_MS), LONGEST_REJOIN_MS);
    if (isMaster && !this.isOk && nowMs - this.lastInMinorityMs < rejoinMs) reason ??= 'rejoining';
    if (reason === this.downReason) return;
    this.downReason = reason;
    cluster.summaryChanged();
    if (this.isOk === !reason) return;
    this.isOk = !reason;
    server.report({ type: 'clusterStateChanged', isOk: this.isOk });
  }

  /** Counts the masters, and says what is wrong with the coverage of slots, if that matters. */
  private takeCensus(): ClusterSummary['downReason'] {
    const { nodes, slots, settings } = this.cluster;
    let ownersFlags = 0;
    this.size = this.reachableCount = 0;
    for (const number of nodes.members) {
      const flags = nodes.flagsOf(number);
      if (!(flags & HAS_SLOTS)) continue;
      ownersFlags |= flags;
      this.size++;
      if (!(flags & SUSPECTED)) this.reachableCount++;
    }
    if (!settings['cluster-require-full-coverage']) return undefined;
    return slots.assignedCount < SLOT_COUNT ? 'uncovered' : ownersFlags & FAIL ? 'ownerFailed' : undefined;
  }
}
