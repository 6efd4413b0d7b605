import { nsToMs } from '../../sim/time.ts';
import { Track } from '../history/track.ts';
import type { Member } from '../world/member.ts';
import type { World } from '../world/world.ts';
import { ClientOutages, type Interruption } from './client-outages.ts';
import { leadingAttempt } from './failovers/failover.ts';
import type { Failovers } from './failovers/failovers.ts';
import type { Shards } from './shards/shards.ts';

export type Phase = 'detect' | 'elect' | 'promote' | 'reconnect';

/** From when the first failing request was made, to the first success after the last failure. */
export interface Outage {
  fromMs: number;
  /** While requests still fail, the present. */
  toMs: number;
  /** Every kind of request that failed has succeeded again. */
  isOver: boolean;
  /** With those of unknown outcome. */
  failedCount: number;
  /** Programs' calls that went unserved for a second, however they ended. It is absent when there were none. */
  stalledCount?: number;
  /** Milliseconds in each, adding up to the whole. Only where a replica took over, or is being elected. */
  phases: Record<Phase, number> | undefined;
}

const VIEWS_KEPT = 3000;

/** Outages as the clients saw them, and what the servers spent that time on. */
export class Outages {
  private readonly ofAll: ClientOutages;
  private readonly byClient = new Map<string, ClientOutages>();
  /** The latest outage, as it looked at each sample. */
  private readonly views = new Track<{ atMs: number; of: Interruption; outage: Outage }>(
    VIEWS_KEPT,
    ({ outage }) => outage.isOver,
  );

  constructor(
    world: World,
    private readonly shards: Shards,
    private readonly failovers: Failovers,
  ) {
    this.ofAll = new ClientOutages(world, shards);
    const ofFailing = ({ name }: Member): ClientOutages => {
      const outages = this.byClient.get(name) ?? new ClientOutages(world, shards);
      this.byClient.set(name, outages);
      return outages;
    };
    world.requestDone.on((client, request) => {
      this.ofAll.count(client, request);
      (request.outcome === 'ok' ? this.byClient.get(client.name) : ofFailing(client))?.count(client, request);
    });
    world.callStalled.on((client, call) => {
      this.ofAll.countStall(client, call);
      ofFailing(client).countStall(client, call);
    });
    world.callServed.on((client, call) => {
      this.ofAll.countService(client, call);
      this.byClient.get(client.name)?.countService(client, call);
    });
  }

  /** How much of that stretch of the run lay in an outage, of one client or of any. */
  msWithin(fromMs: number, toMs: number, client?: string): number {
    return (client === undefined ? this.ofAll : this.byClient.get(client))?.msWithin(fromMs, toMs) ?? 0;
  }

  /** Whether that client is in an outage now. */
  isFailing(client: string): boolean {
    const outages = this.byClient.get(client);
    return outages?.latest !== undefined && outages.endOf(outages.latest) === undefined;
  }

  /** In that client's latest outage, calls have only waited, and none has failed. */
  isOnlyWaiting(client: string): boolean {
    return this.byClient.get(client)?.latest?.failedCount === 0;
  }

  /** That client's latest outage has ended, and a new failure would begin another. */
  isSettledFor(client: string): boolean {
    return this.byClient.get(client)?.isSettled ?? true;
  }

  /** The latest outage has ended, and a new failure would begin another. */
  get isSettled(): boolean {
    return this.ofAll.isSettled;
  }

  /** The latest outage, as it looked then. */
  latestAt(ms: number): Outage | undefined {
    return this.views.at(ms)?.outage;
  }

  /** All up to that time, as they looked then. */
  allAt(ms: number): Outage[] {
    return [...new Map(this.views.between(-Infinity, ms).map(({ of, outage }) => [of, outage])).values()];
  }

  sample(atMs: number): void {
    const seen = this.views.last;
    const { latest } = this.ofAll;
    // One may have ended, and the next begun, since the last sample.
    if (seen) this.review(seen.of, seen.outage, atMs);
    if (latest && latest !== seen?.of) this.review(latest, undefined, atMs);
  }

  private review(interruption: Interruption, was: Outage | undefined, atMs: number): void {
    const { failedCount, stalledCount } = interruption;
    if (was?.isOver && was.failedCount === failedCount && (was.stalledCount ?? 0) === stalledCount) return;
    const endMs = this.ofAll.endOf(interruption);
    const outage: Outage = {
      fromMs: nsToMs(interruption.fromNs),
      toMs: endMs ?? atMs,
      isOver: endMs !== undefined,
      failedCount,
      phases: undefined,
    };
    if (stalledCount > 0) outage.stalledCount = stalledCount;
    outage.phases = this.phasesOf(outage, interruption.shards);
    this.views.add({ atMs, of: interruption, outage });
  }

  private phasesOf(
    { fromMs, toMs, isOver }: Pick<Outage, 'fromMs' | 'toMs' | 'isOver'>,
    struck: ReadonlySet<number>,
  ): Outage['phases'] {
    const { failovers } = this;
    const promotion = failovers.promotions.between(fromMs, toMs).findLast(({ shard }) => struck.has(shard));
    const underWay = isOver
      ? undefined
      : [...struck]
          .map((shard) => failovers.openIn(shard))
          .find((each) => each?.agreement && !each.promotion);
    const hasCandidate = this.shards.all.some(
      ({ index, members }) =>
        index === underWay?.shard && members.some(({ isRunning, follows }) => isRunning && follows),
    );
    const failover = hasCandidate ? underWay : promotion?.failover;
    if (!hasCandidate && !promotion) return undefined;
    const promotedMs = hasCandidate ? toMs : (promotion?.atMs ?? toMs);
    const election = failover && leadingAttempt(failover)?.result;
    const within = (ms: number, latestMs: number): number => Math.min(Math.max(ms, fromMs), latestMs);
    const electedMs = within(election?.isWon ? election.atMs : promotedMs, promotedMs);
    const detectedMs = within(failover?.agreement?.atMs ?? electedMs, electedMs);
    return {
      detect: detectedMs - fromMs,
      elect: electedMs - detectedMs,
      promote: promotedMs - electedMs,
      reconnect: toMs - promotedMs,
    };
  }
}
