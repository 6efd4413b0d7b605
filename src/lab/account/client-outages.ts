import { nsToMs, SECOND } from '../../sim/time.ts';
import type { Process } from '../../sim/process.ts';
import type { Request } from '../../clients/library/request.ts';
import { Call } from '../calls/call.ts';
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
  /** A program may never make such a request again. After this time, the outage no longer waits for one. */
  driesUpNs: number;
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
  /** Calls that went unserved for a second, however they ended. */
  stalledCount: number;
  readonly shards: Set<number>;
}

/** The outages of one client, or of all clients together. */
export class ClientOutages {
  latest: Interruption | undefined;
  /** The start and the end of each earlier one. */
  private readonly earlier: [fromNs: number, toNs: number][] = [];
  private flows: Flow[] = [];
  /** The outage lasts while a process that is alive has one of these. */
  private readonly stalled = new Map<Process, Map<Call, Flow>>();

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
    if (request instanceof Call) this.countCall(client, request);
    else if (request.outcome !== 'ok')
      this.countFailure(client, request, request.startedNs).outage.failedCount++;
    else this.countSuccess(client, request);
  }

  countStall(client: Member, call: Call): void {
    const { outage, flow } = this.countFailure(client, call, call.waitingSinceNs);
    outage.stalledCount++;
    this.stalled.set(call.caller, (this.stalled.get(call.caller) ?? new Map<Call, Flow>()).set(call, flow));
  }

  countService(client: Member, call: Call): void {
    const flow = this.release(call);
    if (flow) flow.isFailing = false;
    this.countSuccess(client, call);
  }

  private countCall(client: Member, call: Call): void {
    if (call.outcome === 'ok' || (call.isOwnFault && call.isStalled)) return this.countService(client, call);
    if (call.isOwnFault) return;
    this.release(call);
    this.countFailure(client, call, call.waitingSinceNs).outage.failedCount++;
  }

  private release(call: Call): Flow | undefined {
    const calls = call.isStalled ? this.stalled.get(call.caller) : undefined;
    const flow = calls?.get(call);
    if (!calls?.delete(call) || !this.latest) return undefined;
    if (calls.size === 0) this.stalled.delete(call.caller);
    this.latest.lastFailureNs = this.nowNs;
    return flow;
  }

  /** Outside a cluster, a program's library knows one master, whatever the key. */
  private keyOf(request: Request): string {
    return request instanceof Call && this.world.scenario.topology.mode !== 'cluster' ? '' : request.key;
  }

  private get nowNs(): number {
    return this.world.simulation.scheduler.nowNs;
  }

  private countFailure(
    client: Member,
    request: Request,
    startedNs: number,
  ): { outage: Interruption; flow: Flow } {
    const { isWrite, address } = request;
    const key = this.keyOf(request);
    const { shards } = this;
    const outage = this.outageOfFailureAt(startedNs);
    const shard = shards.shardOfKey(key);
    let flow = this.flows.find(
      (each) => each.client === client && each.isWrite === isWrite && shards.shardOfKey(each.key) === shard,
    );
    if (!flow)
      this.flows.push(
        (flow = { client, isWrite, key, isFailing: true, driesUpNs: Infinity, succeededNs: Infinity }),
      );
    outage.isIntermittent ||= startedNs > flow.succeededNs;
    flow.key = key;
    flow.isFailing = true;
    if (request instanceof Call) flow.driesUpNs = this.nowNs + QUIET_NS;
    outage.fromNs = Math.max(Math.min(outage.fromNs, startedNs), this.earlier.at(-1)?.[1] ?? -Infinity);
    outage.lastFailureNs = this.nowNs;
    outage.recoveredNs = undefined;
    const struck = (address && shards.memberAt(address)?.shard) ?? shard;
    for (const each of [shard, struck]) if (each) outage.shards.add(each.index);
    return { outage, flow };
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
      stalledCount: 0,
      shards: new Set(),
    });
  }

  private countSuccess(client: Member, request: Request): void {
    const outage = this.latest;
    if (!outage || outage.recoveredNs !== undefined) return;
    const { isWrite } = request;
    const shard = this.shards.shardOfKey(this.keyOf(request));
    for (const flow of this.flows) {
      if (!flow.isFailing) continue;
      const isSameKind = flow.client === client && flow.isWrite === isWrite;
      // A flow that has dried up will never show that it works again, so another's success speaks for it.
      if (!(isSameKind || hasDriedUp(flow, this.nowNs)) || this.shards.shardOfKey(flow.key) !== shard)
        continue;
      flow.isFailing = false;
      flow.succeededNs = Math.min(flow.succeededNs, this.nowNs);
    }
    for (const caller of this.stalled.keys()) if (!caller.isAlive) this.stalled.delete(caller);
    if (this.stalled.size === 0 && this.flows.every(({ isFailing }) => !isFailing))
      outage.recoveredNs = this.nowNs;
  }
}

function hasDriedUp({ client, isWrite, driesUpNs }: Flow, nowNs: number): boolean {
  if (!(client instanceof LoadMember)) return !client.isUp || nowNs > driesUpNs;
  const { rate, writes } = client.traffic;
  return !client.isUp || rate === 0 || writes === Number(!isWrite);
}
