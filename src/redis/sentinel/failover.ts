import { initialTransition, transition } from 'xstate';
import { castOwnVote, countOwnVotes, votesNeeded } from './election.ts';
import { FAILOVER_ACTIONS } from './failover-actions.ts';
import { type FailoverAction, failoverChart, type FailoverEvent } from './failover-chart.ts';
import type { Replica } from './instances.ts';
import { NEVER } from './link.ts';
import type { Master } from './master.ts';
import { bestOf, rankReplicas, type Standing } from './replica-selection.ts';
import { leftToRepoint, repointMore } from './repointing.ts';
import type { AbortReason, FailoverState } from './view.ts';

const [AT_REST] = initialTransition(failoverChart);
const LONGEST_OFFSET_MS = 1000;

/** Runs the chart for one master: turns ticks and reports into its events, at most one a tick. */
export class Failover {
  state: FailoverState = 'watching';
  /** Of the running or last attempt. */
  epoch = 0;
  isForced = false;
  chosen: Replica | undefined;
  /** As it stood when the choice was made. */
  ranking: Standing[] | undefined;
  lastAbort: { reason: AbortReason; atMs: number; epoch: number; votes: number } | undefined;
  private snapshot = AT_REST;
  private enteredMs = NEVER;
  /** When it last stood or voted for another, plus a random offset that spreads the retries. */
  private attemptMs = NEVER;
  private isBanLogged = false;

  constructor(private readonly master: Master) {}

  get isRunning(): boolean {
    return this.state !== 'watching';
  }

  /** The chosen replica, once it is seen to be a master. */
  get promoted(): Replica | undefined {
    return this.state === 'repointing' || this.state === 'switching' ? this.chosen : undefined;
  }

  get redisStateName(): string {
    return failoverChart.states[this.state].meta?.redisName ?? '';
  }

  /** Rule 6. */
  get bannedUntilMs(): number {
    return this.attemptMs + 2 * this.master.options['failover-timeout'];
  }

  /** When the state that it is in runs out of time. */
  get givesUpMs(): number {
    const { options, sentinel } = this.master;
    const timeoutMs = options['failover-timeout'];
    if (this.state !== 'electing') return this.enteredMs + timeoutMs;
    return this.attemptMs + Math.min(timeoutMs, sentinel.periods['election-timeout']);
  }

  startBan(): void {
    const { sentinel } = this.master;
    this.attemptMs = sentinel.nowMs + sentinel.random.below(LONGEST_OFFSET_MS);
    this.isBanLogged = false;
  }

  startIfDue(): boolean {
    const { isAgreedDown, sentinel } = this.master;
    if (!isAgreedDown || this.isRunning) return false;
    if (sentinel.nowMs >= this.bannedUntilMs) {
      this.send('agreedDown');
    } else if (!this.isBanLogged) {
      this.isBanLogged = true;
      const until = formatCalendarTime(this.bannedUntilMs);
      sentinel.server.log(`Next failover delay: I will not start a failover before ${until}`);
    }
    return this.isRunning;
  }

  force(): void {
    this.send('forced');
  }

  step(): void {
    if (!this.isRunning) return;
    const event = this.nextEvent();
    if (event) this.send(event);
  }

  confirmPromotion(): void {
    if (this.state === 'confirming') this.send('promotionSeen');
  }

  switchIfDone(): void {
    if (this.state !== 'switching') return;
    const { servingAddress, sentinel } = this.master;
    this.master.switchTo(
      servingAddress.hostname,
      servingAddress.port,
      sentinel.addresses.hostOf(servingAddress),
    );
  }

  reset(): void {
    this.attemptMs = NEVER;
    this.lastAbort = undefined;
    if (this.isRunning) this.send('reset');
  }

  private nextEvent(): FailoverEvent | undefined {
    const { master, state } = this;
    const { nowMs } = master.sentinel;
    if (state === 'electing') {
      castOwnVote(master);
      if (this.isForced || countOwnVotes(master) >= votesNeeded(master)) return 'elected';
      return nowMs > this.givesUpMs ? 'notElected' : undefined;
    }
    if (state === 'selecting') {
      this.ranking = rankReplicas(master, nowMs);
      this.chosen = bestOf(this.ranking);
      return this.chosen ? 'replicaChosen' : 'noGoodReplica';
    }
    if (state === 'repointing') {
      repointMore(master);
      if (this.chosen?.isDown) return undefined;
      if (nowMs > this.givesUpMs) return 'outOfTime';
      return leftToRepoint(master).every((replica) => replica.isDown) ? 'allRepointed' : undefined;
    }
    if (state === 'promoting' && this.chosen?.link.isUp) return 'replicaReachable';
    return nowMs > this.givesUpMs ? 'replicaTimedOut' : undefined;
  }

  /** No actor stands in between, since it would catch a fault in an action and carry on. */
  private send(type: FailoverEvent): void {
    const [snapshot, actions] = transition(failoverChart, this.snapshot, { type });
    this.snapshot = snapshot;
    this.state = snapshot.value;
    this.enteredMs = this.master.sentinel.nowMs;
    for (const action of actions) FAILOVER_ACTIONS[action.type as FailoverAction](this.master);
  }
}

/** As C's `ctime` gives it, in UTC: `Mon Jan  1 00:06:05 2024`. */
function formatCalendarTime(wallMs: number): string {
  // oxlint-disable-next-line no-restricted-globals -- it formats a given time and reads no clock
  const [weekday, day = '', month, year, time] = new Date(wallMs).toUTCString().split(/,? /);
  return `${weekday} ${month} ${day.replace(/^0/, ' ')} ${time} ${year}`;
}
