import { toText } from '../../../sim/bytes.ts';
import { nsToMs } from '../../../sim/time.ts';
import type { ReplyError } from '../../../redis/protocol/reply.ts';
import type { Address } from '../../../clients/library/request.ts';
import type { Account } from '../../account/account.ts';
import type { Shard } from '../../account/shards/shard.ts';
import type { Run } from '../../run.ts';
import type { Member } from '../../world/member.ts';

/** Asynchronous replication, or an AOF that is synced each second, may lose the writes of this long. */
const LAST_MOMENTS_MS = 2000;
/** A shard that has had no write for this long gives no useful measure of an outage. */
const WRITTEN_LATELY_MS = 3000;

export interface Failure {
  /** The first sentence of the error. */
  error: string;
  address: Address | undefined;
}

/** All the clients of one rehearsal, taken together. */
export class Application {
  /** Writes that were acknowledged in the last moments before a fault. */
  lastMomentWrites = 0;
  /** Writes that a master acknowledged while it was cut off. */
  cutOffWrites = 0;
  /** The clients that were lost, or cut off, with the nodes. */
  private lost: readonly string[] = [];
  private recentWrites: { node: string; atMs: number }[] = [];
  private readonly writtenMs = new Map<Shard, number>();
  private readonly failures = new Map<Member, Failure>();

  constructor(
    private readonly run: Run,
    private readonly account: Account,
  ) {
    run.world.requestDone.on((client, { outcome, reply, address }) => {
      if (outcome === 'ok') return;
      const [error] = toText((reply as ReplyError | undefined)?.message ?? '').split(/\.( |$)/);
      this.failures.set(client, { error, address });
    });
    account.acknowledgements.acknowledged.on(({ dataset: { node }, client }) => {
      if (this.lost.includes(client)) this.cutOffWrites++;
      else this.writtenMs.set(account.shards.memberOf(node).shard, this.nowMs);
      this.recentWrites.push({ node: node.name, atMs: this.nowMs });
    });
  }

  private get nowMs(): number {
    return nsToMs(this.run.nowNs);
  }

  get clients(): Member[] {
    const { loads, programs } = this.run.world;
    return [...loads.values(), ...programs.values()].filter(({ name }) => !this.lost.includes(name));
  }

  /** Those that are in an outage, or have just been, or that an error has ended. */
  get troubled(): Member[] {
    const { programFaults } = this.run.transcript;
    return this.clients.filter(
      ({ name }) => programFaults.has(name) || !this.account.outages.isSettledFor(name),
    );
  }

  get isEveryShardWritten(): boolean {
    const isWritten = (shard: Shard): boolean =>
      this.nowMs - (this.writtenMs.get(shard) ?? -Infinity) <= WRITTEN_LATELY_MS;
    return this.account.shards.servingMasters.every(({ shard }) => isWritten(shard));
  }

  lastFailureOf(client: Member): Failure | undefined {
    return this.failures.get(client);
  }

  /** That of the client which suffered longest. */
  outageMsSince(fromMs: number): number {
    const { outages } = this.account;
    return Math.max(0, ...this.clients.map(({ name }) => outages.msWithin(fromMs, this.nowMs, name)));
  }

  /** Those nodes are about to be struck, and those clients with them. */
  noteFault(nodes: readonly string[], clients: readonly string[] = []): void {
    this.lost = clients;
    this.forgetOldWrites();
    this.lastMomentWrites = this.recentWrites.filter(({ node }) => nodes.includes(node)).length;
  }

  forgetOldWrites(): void {
    this.recentWrites = this.recentWrites.filter(({ atMs }) => this.nowMs - atMs <= LAST_MOMENTS_MS);
  }
}
