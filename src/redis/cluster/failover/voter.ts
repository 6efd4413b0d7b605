import { assert } from '../../../sim/assert.ts';
import { nsToMs } from '../../../sim/time.ts';
import type { Header } from '../bus/header.ts';
import type { Cluster } from '../cluster.ts';
import type { ClusterSummary } from '../inspect-types.ts';
import { FAIL, HAS_SLOTS, MASTER } from '../nodes/flags.ts';
import type { Peer } from '../nodes/peer.ts';
import { newerClaim } from '../slots/claims.ts';

/** In node timeouts: how long a vote for one replica rules out its siblings, so that they can hear who won. */
const VOTE_BAN = 2;

/** A master's part in elections. It never compares candidates, and a refusal sends nothing. */
export class Voter {
  lastVoteEpoch = 0;
  lastVote: ClusterSummary['lastVote'];
  lastRefusal: ClusterSummary['lastRefusal'];
  /** When it last voted to replace each master. */
  private readonly votedMs = new WeakMap<Peer, number>();

  constructor(private readonly cluster: Cluster) {}

  onRequest(candidate: Peer, request: Header, isForced: boolean): void {
    const { cluster } = this;
    const { server } = cluster;
    if (!cluster.myself.has(HAS_SLOTS)) return;
    const vote = {
      epoch: request.currentEpoch,
      candidateId: candidate.id,
      atMs: nsToMs(cluster.host.nowNs()),
    };
    const reason = this.objectionTo(candidate, request, isForced);
    if (reason) {
      // Redis leaves the brackets out of this one line.
      const name = reason.startsWith("can't vote")
        ? `${candidate.id} ${candidate.record.humanName}`
        : candidate.label;
      server.warn(`Failover auth denied to ${name}: ${reason}`);
      this.lastRefusal = { ...vote, reason };
      return cluster.summaryChanged();
    }
    assert(candidate.master, 'a vote goes only to a replica whose master is known');
    this.lastVoteEpoch = vote.epoch;
    this.lastVote = vote;
    this.votedMs.set(candidate.master, cluster.nowMs);
    cluster.saveSoon('synced');
    cluster.bus.send(candidate.outbound, { type: 'auth-ack' });
    server.report({ type: 'voteGranted', candidate: candidate.record, epoch: vote.epoch });
  }

  private objectionTo(candidate: Peer, request: Header, isForced: boolean): string | undefined {
    const { cluster } = this;
    const { currentEpoch } = cluster;
    const { master } = candidate;
    if (request.currentEpoch < currentEpoch)
      return `reqEpoch (${request.currentEpoch}) < curEpoch(${currentEpoch})`;
    if (this.lastVoteEpoch === currentEpoch) return `already voted for epoch ${currentEpoch}`;
    if (candidate.has(MASTER)) return 'it is a master node';
    if (!master) return "I don't know its master";
    if (!master.has(FAIL) && !isForced) return 'its master is up';
    const banMs = (this.votedMs.get(master) ?? -Infinity) + VOTE_BAN * cluster.timeoutMs - cluster.nowMs;
    if (banMs > 0) return `can't vote about this master before ${banMs} milliseconds`;
    const { slots, configEpoch } = request.holder;
    const newer = newerClaim(cluster, slots, configEpoch);
    return newer && `slot ${newer.slot} epoch (${newer.owner.configEpoch}) > reqEpoch (${configEpoch})`;
  }
}
