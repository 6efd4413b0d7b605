import { createActor } from 'xstate';
import type { Cluster } from '../cluster.ts';
import { type Candidate, type ElectionEvent, electionMachine } from '../election-machine.ts';
import type { ElectionState, Obstacle } from '../inspect-types.ts';
import { FAIL, HAS_SLOTS, MASTER, NO_FAILOVER } from '../nodes/flags.ts';
import type { Peer } from '../nodes/peer.ts';
import { Excuses } from './excuses.ts';
import { obstacleTo } from './fitness.ts';

/** Time for the FAIL message to reach the voters, then a random part so that equals do not tie. */
const FIXED_DELAY_MS = 500;
const RANDOM_DELAY_MS = 500;
const RANK_DELAY_MS = 1000;
const SHORTEST_ATTEMPT_MS = 2000;

/** A replica's bid to replace its master. It turns time and messages into the chart's events. */
export class Election implements Candidate {
  state: ElectionState = 'following';
  /** It should advance when this turn ends, without waiting for a tick. */
  hasNews = false;
  obstacle: Obstacle | undefined;
  rank = 0;
  epoch = 0;
  plannedMs = -Infinity;
  startsMs = -Infinity;
  hasAsked = false;
  private readonly actor;
  private readonly excuses: Excuses;

  constructor(private readonly cluster: Cluster) {
    this.actor = createActor(electionMachine, { input: this }).start();
    this.excuses = new Excuses(cluster);
  }

  get voterIds(): string[] {
    return this.actor.getSnapshot().context.voterIds;
  }

  get votesNeeded(): number {
    return this.cluster.health.majority;
  }

  get attemptMs(): number {
    return Math.max(2 * this.cluster.timeoutMs, SHORTEST_ATTEMPT_MS);
  }

  get hasLapsed(): boolean {
    return this.cluster.nowMs - this.startsMs > this.attemptMs;
  }

  get mayPlan(): boolean {
    return this.cluster.nowMs - this.startsMs > 2 * this.attemptMs;
  }

  onRoleChange(): void {
    this.obstacle = undefined;
    this.send({ type: this.cluster.myself.has(MASTER) ? 'PROMOTED' : 'DEMOTED' });
  }

  onVote(voter: Peer, epoch: number): void {
    if (!voter.has(HAS_SLOTS) || epoch < this.epoch) return;
    this.send({ type: 'VOTE', voterId: voter.id });
    this.hasNews = true;
  }

  advance(): void {
    const { cluster, excuses } = this;
    const { master } = cluster.myself;
    this.hasNews = false;
    if (!master || !(master.has(FAIL) || cluster.manual.canStart)) return this.standDown();
    this.obstacle = obstacleTo(cluster, master);
    if (this.obstacle) {
      if (this.state !== 'barred') this.send({ type: 'UNFIT' });
      if (this.obstacle.kind === 'neverSynced' || this.obstacle.kind === 'dataTooOld') excuses.log('barred');
      return;
    }
    const { plannedMs } = this;
    if (this.state === 'following' || this.state === 'barred') this.send({ type: 'MASTER_LOST' });
    if (this.state !== 'expired' && this.hasLapsed) this.send({ type: 'TIMED_OUT' });
    if (this.state === 'expired' && this.mayPlan) this.send({ type: 'RETRY' });
    if (this.plannedMs === plannedMs) this.carryOn();
  }

  plan(): void {
    const { cluster } = this;
    const isManual = cluster.manual.isUnderWay;
    this.rank = isManual ? 0 : this.currentRank();
    const delayMs = isManual
      ? 0
      : FIXED_DELAY_MS + cluster.random.below(RANDOM_DELAY_MS) + this.rank * RANK_DELAY_MS;
    this.plannedMs = cluster.nowMs;
    this.startsMs = this.plannedMs + delayMs;
    this.hasAsked = false;
    this.hasNews = isManual;
    cluster.server.report({
      type: 'electionPlanned',
      delayMs,
      rank: this.rank,
      offset: cluster.replicationOffset,
    });
    // Its siblings need its final offset to work out their own ranks.
    cluster.bus.announce(this.siblings());
  }

  giveWay(): void {
    const addedMs = (this.currentRank() - this.rank) * RANK_DELAY_MS;
    this.rank = this.currentRank();
    this.startsMs += addedMs;
    this.cluster.server.log(`Replica rank updated to #${this.rank}, added ${addedMs} milliseconds of delay.`);
  }

  requestVotes(): void {
    const { cluster } = this;
    this.epoch = ++cluster.currentEpoch;
    this.hasAsked = true;
    cluster.server.report({ type: 'electionStarted', epoch: this.epoch });
    cluster.bus.broadcast({ type: 'auth-req', isForced: cluster.manual.isUnderWay });
    cluster.topologyChanged('synced');
  }

  takeOver(): void {
    const { myself, server, roles } = this.cluster;
    server.report({ type: 'electionWon', epoch: this.epoch });
    if (myself.configEpoch < this.epoch) {
      myself.edit({ configEpoch: this.epoch });
      server.log(`configEpoch set to ${this.epoch} after successful failover`);
    }
    roles.replaceMaster();
  }

  private carryOn(): void {
    const { cluster } = this;
    if (this.state === 'waiting') {
      if (!cluster.manual.isUnderWay && this.currentRank() > this.rank) this.send({ type: 'OUTRANKED' });
      if (cluster.nowMs >= this.startsMs) return this.send({ type: 'DELAY_OVER' });
    } else if (this.state === 'canvassing' && this.voterIds.length >= this.votesNeeded) {
      return this.send({ type: 'TALLY' });
    }
    this.excuses.log(this.state);
  }

  private standDown(): void {
    if (this.state === 'following' || this.state === 'master') return;
    this.obstacle = undefined;
    this.excuses.clear();
    this.send({ type: 'MASTER_BACK' });
  }

  private siblings(): Peer[] {
    const { nodes, myself } = this.cluster;
    return nodes.replicasOf(myself.master as Peer).filter((peer) => peer !== myself);
  }

  private currentRank(): number {
    const offset = this.cluster.replicationOffset;
    return this.siblings().filter((peer) => !peer.has(NO_FAILOVER) && peer.replicationOffset > offset).length;
  }

  private send(event: ElectionEvent): void {
    this.actor.send(event);
    this.state = this.actor.getSnapshot().value;
    this.cluster.summaryChanged();
  }
}
