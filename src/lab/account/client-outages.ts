import { nsToMs, SECOND } from '../../sim/time.ts';
import type { Request } from '../../clients/library/request.ts';
import { LoadMember } from '../world/load-member.ts';
import type { Member } from '../world/member.ts';
import type { World } from '../world/world.ts';
import type { Shards } from './shards/shards.ts';

/** Failures closer together than this are one outage, whatever succeeds between them. */
export const QUIET_NS = 2 * SECOND;

/** One client's reads, or its writes, to one shard. A success says something about these, and nothing about others. */
interface Flow {
  readonly client: Member;
  readonly isWrite: boolean;
  /** Of the request that failed last. Its shard is looked up afresh, as the key's slot may move. */
  key: string;
  isFailing: boolean;
  /** When one of them first succeeded again. */
  succeededNs: number;
}

/** An outage in the making. */
export interface Interruption {
  fromNs: number;
  lastFailureNs: number;
  /** When the last of its failing flows succeeded again. */
  recoveredNs: number | undefined;
  /** A flow has failed again after it had succeeded, so one success proves nothing. */
  isIntermittent: boolean;
  failedCount: number;
  readonly shards: Set<number>;
}

/** The outages of one client, or of all clients together. */
export class ClientOutages {
  latest: Interruption | undefined;
  /** The start and the end of each earlier one. */
  private readonly earlier: [fromNs: number, toNs: number][] = [];
  private flows: Flow[] = [];

  constructor(
    private readonly world: World,
    private readonly shards: Shards,
  ) {}

  get isSettled(): boolean {
    const { latest } = this;
    return !latest || (latest.recoveredNs !== undefined && this.nowNs - latest.lastFailureNs > QUIET_NS);
  }

  /** In milliseconds. Undefined while it goes on. */
  endOf(interruption: Interruption): number | undefined {
    const { recoveredNs, isIntermittent } = interruption;
    const isInDoubt = interruption === this.latest && isIntermittent && !this.isSettled;
    return recoveredNs === undefined || isInDoubt ? undefined : nsToMs(recoveredNs);
  }

  msWithin(fromMs: number, toMs: number): number {
    const { latest, earlier } = this;
    const spans = earlier.map((span) => span.map(nsToMs));
    if (latest) spans.push([nsToMs(latest.fromNs), this.endOf(latest) ?? nsToMs(this.nowNs)]);
    return spans.reduce(
      (sum, [from, to]) => sum + Math.max(0, Math.min(to, toMs) - Math.max(from, fromMs)),
      0,
    );
  }

  count(client: Member, request: Request): void {
    if (request.outcome !== 'ok') this.countFailure(client, request);
    else if (this.latest && this.latest.recoveredNs === undefined)
      this.countSuccess(this.latest, client, request);
  }

  private get nowNs(): number {
    return this.world.simulation.scheduler.nowNs;
  }

  private countFailure(client: Member, { key, isWrite, startedNs, address }: Request): void {
    const { shards } = this;
    const outage = this.outageOfFailureAt(startedNs);
    const shard = shards.shardOfKey(key);
    let flow = this.flows.find(
      (each) => each.client === client && each.isWrite === isWrite && shards.shardOfKey(each.key) === shard,
    );
    if (!flow) this.flows.push((flow = { client, isWrite, key, isFailing: true, succeededNs: Infinity }));
    outage.isIntermittent ||= startedNs > flow.succeededNs;
    flow.key = key;
    flow.isFailing = true;
    outage.fromNs = Math.max(Math.min(outage.fromNs, startedNs), this.earlier.at(-1)?.[1] ?? -Infinity);
    outage.lastFailureNs = this.nowNs;
    outage.recoveredNs = undefined;
    outage.failedCount++;
    const struck = (address && shards.memberAt(address)?.shard) ?? shard;
    for (const each of [shard, struck]) if (each) outage.shards.add(each.index);
  }

  private outageOfFailureAt(startedNs: number): Interruption {
    const { latest } = this;
    if (latest && (latest.recoveredNs === undefined || startedNs - latest.lastFailureNs <= QUIET_NS))
      return latest;
    if (latest?.recoveredNs !== undefined) this.earlier.push([latest.fromNs, latest.recoveredNs]);
    this.flows = [];
    return (this.latest = {
      fromNs: startedNs,
      lastFailureNs: startedNs,
      recoveredNs: undefined,
      isIntermittent: false,
      failedCount: 0,
      shards: new Set(),
    });
  }

  private countSuccess(outage: Interruption, client: Member, { key, isWrite }: Request): void {
    const shard = this.shards.shardOfKey(key);
    for (const flow of this.flows) {
      if (!flow.isFailing) continue;
      const isSameKind = flow.client === client && flow.isWrite === isWrite;
      // A flow that has dried up will never show that it works again, so another's success speaks for it.
      if (!(isSameKind || hasDriedUp(flow)) || this.shards.shardOfKey(flow.key) !== shard) continue;
      flow.isFailing = false;
      flow.succeededNs = Math.min(flow.succeededNs, this.nowNs);
    }
    if (this.flows.every(({ isFailing }) => !isFailing)) outage.recoveredNs = this.nowNs;
  }
}

function hasDriedUp({ client, isWrite }: Flow): boolean {
  if (!(client instanceof LoadMember)) return !client.isUp;
  const { rate, writes } = client.traffic;
  return !client.isUp || rate === 0 || writes === Number(!isWrite);
}
