import { assert } from '../../../sim/assert.ts';
import { type ChartBehaviour, ChartRunner } from '../../statechart.ts';
import type { Cluster } from '../cluster.ts';
import type { ElectionState, Obstacle } from '../inspect-types.ts';
import { FAIL, HAS_SLOTS, MASTER, NO_FAILOVER } from '../nodes/flags.ts';
import type { Peer } from '../nodes/peer.ts';
import { electionChart, type ElectionNames } from './election-chart.ts';
import { Excuses } from './excuses.ts';
import { obstacleTo } from './fitness.ts';

/** Time for the FAIL message to reach the voters, then a random part so that equals do not tie. */
const FIXED_DELAY_MS = 500;
const RANDOM_DELAY_MS = 500;
const RANK_DELAY_MS = 1000;
const SHORTEST_ATTEMPT_MS = 2000;

/** A replica's bid to replace its master: the guards and actions of the election chart. */
export class Election {
  private static readonly behaviour: ChartBehaviour<ElectionNames, Election> = {
    guards: {
      isMasterUp: ({ lostMaster }) => !lostMaster,
      isUnfit: ({ obstacle }) => obstacle !== undefined,
      mayPlan: ({ cluster, startsMs, attemptMs }) => cluster.nowMs - startsMs > 2 * attemptMs,
      hasLapsed: ({ cluster, startsMs, attemptMs }) => cluster.nowMs - startsMs > attemptMs,
      hasAsked: ({ hasAsked }) => hasAsked,
      isOutranked: (election) =>
        !election.cluster.manual.isUnderWay && election.currentRank() > election.rank,
      isDelayOver: ({ cluster, startsMs }) => cluster.nowMs >= startsMs,
      hasMajority: ({ voterIds, votesNeeded }) => voterIds.length >= votesNeeded,
    },
    actions: {
      standDown: ({ excuses }) => excuses.clear(),
      plan: (election) => election.plan(),
      giveWay: (election) => election.giveWay(),
      requestVotes: (election) => election.requestVotes(),
      takeOver: (election) => election.takeOver(),
      lookAgain: (election) => election.tick(),
    },
    onTransition(election) {
      election.state = election.chart.state;
      election.cluster.summaryChanged();
    },
  };

  state: ElectionState = electionChart.definition.initial;
  /** It should advance when this turn ends, without waiting for a tick. */
  hasNews = false;
  obstacle: Obstacle | undefined;
  rank = 0;
  epoch = 0;
  plannedMs = -Infinity;
  startsMs = -Infinity;
  hasAsked = false;
  /** Replaced and never changed, as summaries share it. */
  voterIds: string[] = [];
  private readonly chart = new ChartRunner<ElectionNames, Election>(electionChart, Election.behaviour, this);
  private readonly excuses: Excuses;

  constructor(private readonly cluster: Cluster) {
    this.excuses = new Excuses(cluster);
  }

  get votesNeeded(): number {
    return this.cluster.health.majority;
  }

  get attemptMs(): number {
    return Math.max(2 * this.cluster.timeoutMs, SHORTEST_ATTEMPT_MS);
  }

  onRoleChange(): void {
    this.obstacle = undefined;
    this.chart.send(this.cluster.myself.has(MASTER) ? 'promoted' : 'demoted');
    this.cluster.summaryChanged();
  }

  onVote(voter: Peer, epoch: number): void {
    if (!voter.has(HAS_SLOTS) || epoch < this.epoch) return;
    this.voterIds = [...this.voterIds, voter.id];
    this.hasNews = true;
    this.cluster.summaryChanged();
  }

  advance(): void {
    const { lostMaster } = this;
    this.hasNews = false;
    // The chart's first rule says the same, but every replica comes here ten times a second.
    if (!lostMaster && this.state === 'following') return;
    this.obstacle = lostMaster && obstacleTo(this.cluster, lostMaster);
    this.tick();
  }

  /** Its master, if that has failed or is to be replaced on an operator's order. */
  private get lostMaster(): Peer | undefined {
    const { myself, manual } = this.cluster;
    return myself.master?.has(FAIL) || manual.canStart ? myself.master : undefined;
  }

  private tick(): void {
    if (!this.chart.send('tick')) this.excuses.explain(this.state, this.obstacle);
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
    this.voterIds = [];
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

  private siblings(): Peer[] {
    const { nodes, myself } = this.cluster;
    assert(myself.master, 'only a replica stands for election');
    return nodes.replicasOf(myself.master).filter((peer) => peer !== myself);
  }

  private currentRank(): number {
    const offset = this.cluster.replicationOffset;
    return this.siblings().filter((peer) => !peer.has(NO_FAILOVER) && peer.replicationOffset > offset).length;
  }
}
