/**
 * Which servers form a shard, and which of them is its rightful master.
 *
 * No node can know this. A master that is cut off goes on calling itself the master after it has been
 * replaced, and only an outsider who sees both can say whose writes will survive. Everything that the
 * lab says about masters, lost writes and failovers starts from the answer given here.
 *
 * Membership follows replication. A replica is in the shard of the master that it follows. A failover only
 * changes roles, so the old master and the new stay in the same shard. A new server starts a shard of its own.
 *
 * The rightful master is found by the rule that the deployment itself will settle on:
 *
 * - In a cluster it is the master whose claim to the slots has the highest config epoch.
 * - Under Sentinel it is the server that the sentinels name under the highest config epoch. While that one
 *   is down, a replica that was promoted after it went down stands in for it.
 * - Otherwise it is whoever was promoted by hand. That deposes only the masters that are down, so a
 *   promotion beside a running master gives the shard two.
 *
 * A master stays the rightful one while it is down, and even when it is gone for good, until another takes
 * its place: the others are still waiting for it, and its writes are the ones at stake. For example, in a cluster where r1 follows m1:
 *
 *     What happens                     Rightful master   Why
 *     m1 is cut off                    m1                Nobody else claims its slots.
 *     r1 wins an election              r1                Both claim the slots, and r1 has the higher epoch.
 *     the cut heals, m1 follows r1     r1                m1 is still a member of the same shard.
 *     r1 restarts with an empty disk   the old r1        The new r1 has a new id, and starts a shard of its own.
 */
import { Signal } from '../../../sim/signal.ts';
import { nsToMs } from '../../../sim/time.ts';
import { shardIndexOf, slotOf } from '../../../sharding/slots.ts';
import { clusterSignals, clusterSummary, type ClusterSummary } from '../../../redis/cluster/inspect.ts';
import { areEqual, NO_SLOTS, without } from '../../../redis/cluster/slots/ranges.ts';
import { replicationChanged, upstreamAddressOf } from '../../../redis/replication/inspect.ts';
import type { Server } from '../../../redis/server/server.ts';
import { type Address, labelOf } from '../../../clients/library/request.ts';
import type { RedisNode } from '../../world/redis-node.ts';
import type { World } from '../../world/world.ts';
import type { Datasets } from '../writes/datasets.ts';
import type { Position } from '../writes/lineage.ts';
import { byHand, bySentinels, bySlots } from './rightful-masters.ts';
import { SentinelChoices } from './sentinel-choices.ts';
import { Shard, ShardMember } from './shard.ts';
import { SlotOwners } from './slot-owners.ts';

export class Shards {
  /** Those that have a member. */
  all: Shard[] = [];
  readonly slots = new SlotOwners();
  /** Membership or a rightful master has changed, or a member has started or ended. */
  readonly changed = new Signal();
  /** A replica has become a master in its own shard, in place of the one that it followed. */
  readonly promoted = new Signal<ShardMember, ShardMember | undefined>();
  /** A master that has given away all its slots is about to join another shard. */
  readonly dissolved = new Signal<ShardMember>();
  private members: ShardMember[] = [];
  private readonly byNode = new WeakMap<RedisNode, ShardMember>();
  private readonly byClusterId = new Map<string, ShardMember>();
  /** Sentinels and replicas go on dialling the address of a node that was removed. */
  private readonly removedByAddress = new Map<string, ShardMember>();
  private readonly sentinelChoices: SentinelChoices;
  private readonly startingShards: { shard: Shard; master: ShardMember }[];
  private readonly isCluster: boolean;
  private shardCount = 0;

  constructor(
    private readonly world: World,
    private readonly datasets: Datasets,
  ) {
    this.isCluster = world.scenario.topology.mode === 'cluster';
    this.startingShards = world.startingShards
      .map(({ master }) => this.memberOf(master))
      .map((master) => ({ shard: master.shard, master }));
    for (const node of world.nodes.values()) if (!node.isSentinel) this.memberOf(node);
    this.sentinelChoices = new SentinelChoices(world);
    this.sentinelChoices.changed.on(() => this.update());
    datasets.serverWatched.on((dataset, server) => this.watch(dataset.node, server, dataset.position));
    datasets.extended.on(({ node }) => this.putInUse(this.memberOf(node)));
    world.simulation.exited.on(({ name }) => this.noteExit(world.nodes.get(name)));
  }

  /** The rightful masters that are running, and that something relies on. */
  get servingMasters(): ShardMember[] {
    const serving: ShardMember[] = [];
    for (const { masters } of this.all)
      for (const master of masters) if (master.isRunningMaster && master.isInUse) serving.push(master);
    return serving;
  }

  memberOf(node: RedisNode): ShardMember {
    const known = this.byNode.get(node);
    if (known) return known;
    const planned = this.world.nodes.get(node.plan.replicaOf ?? '');
    const master = planned && planned !== node ? this.memberOf(planned) : undefined;
    const namesake = master ? undefined : this.namesakeOf(node);
    const member = this.enrol(node, (master ?? namesake)?.shard);
    if (namesake) {
      member.isInUse = namesake.isInUse;
      namesake.isDeposed = true;
    }
    if (!this.isCluster) member.follows = master;
    return member;
  }

  memberAt(address: Address): ShardMember | undefined {
    const node = this.world.nodeAt(address);
    if (!node) return this.removedByAddress.get(labelOf(address));
    return node.isSentinel ? undefined : this.memberOf(node);
  }

  memberWithId(clusterId: string): ShardMember | undefined {
    return this.byClusterId.get(clusterId);
  }

  /** Where a client sends that key. */
  shardOfKey(key: string): Shard | undefined {
    if (this.isCluster) return this.slots.ownerOf(slotOf(key))?.shard;
    const { shard, master } = this.startingShards[shardIndexOf(key, this.startingShards.length)];
    // A shard is no more once its master, and with it every replica, follows the master of another.
    return this.all.includes(shard) ? shard : master.shard;
  }

  /** Whether it is up to sentinels to replace that shard's master: the topology's, or some that were added to watch it. */
  isUnderSentinel(shard: Shard): boolean {
    return (
      this.world.scenario.topology.mode === 'sentinel' ||
      [...this.sentinelChoices.addresses.values()].some((address) => this.memberAt(address)?.shard === shard)
    );
  }

  /** Takes note of the nodes that an action has removed. */
  noteRemovals(): void {
    const removed = this.members.filter(
      ({ node, gone }) => !gone && this.world.nodes.get(node.name) !== node,
    );
    for (const member of removed) {
      member.gone = { how: 'removed', lastPosition: member.position };
      this.removedByAddress.set(labelOf(member.node.address), member);
    }
    if (removed.length > 0) this.update();
  }

  /** Where nodes go by name, one that replaces another is taken for it, as if it had lost its disk. A cluster goes by ids. */
  private namesakeOf({ name }: RedisNode): ShardMember | undefined {
    const isByName = this.world.scenario.topology.addressing === 'name' && !this.isCluster;
    return isByName ? this.members.findLast((member) => member.name === name) : undefined;
  }

  private enrol(node: RedisNode, shard = new Shard(this.shardCount++)): ShardMember {
    const member = new ShardMember(this.datasets.of(node), shard);
    const isMeantAsMaster =
      node.plan.isNewMaster === true || this.world.startingShards.some(({ master }) => master === node);
    member.isInUse = isMeantAsMaster && !this.byNode.has(node);
    this.byNode.set(node, member);
    this.members.push(member);
    return member;
  }

  /** `heldBefore` is the data that the node had when it last ran. */
  private watch(node: RedisNode, server: Server, heldBefore: Position): void {
    let isReady = false;
    const review = (): void => {
      if (!isReady || !node.isUp) return;
      const summary = clusterSummary(server);
      const hasChanged = summary
        ? this.reviewInCluster(node, server, summary, heldBefore)
        : this.reviewReplication(this.memberOf(node), server);
      if (hasChanged) this.update();
    };
    server.hooks.ready.on(() => ((isReady = true), review()));
    // A cluster node changes its role before its slots, so it is read only at the end of its turn.
    const signals = this.isCluster
      ? [clusterSignals(server).summaryChanged]
      : [server.hooks.roleChanged, replicationChanged(server)];
    for (const signal of signals) signal.on(review);
  }

  private noteExit(node: RedisNode | undefined): void {
    const member = node && this.byNode.get(node);
    if (!member) return;
    // One that never finished loading has been away since it last did.
    if (member.server === node.server) member.endedMs = this.nowMs;
    this.update();
  }

  private reviewReplication(member: ShardMember, server: Server): boolean {
    const address = upstreamAddressOf(server);
    const follows = address ? (this.memberAt(address) ?? 'unknown') : undefined;
    const hasRestarted = member.server !== server;
    if (!hasRestarted && follows === member.follows) return false;
    const followed = member.follows;
    member.server = server;
    member.follows = follows;
    if (followed && !follows) {
      // A replica that merely starts again without its `replicaof` has been promoted by nobody.
      if (hasRestarted) member.isDeposed = true;
      else this.promote(member, followed);
    }
    return true;
  }

  private reviewInCluster(
    node: RedisNode,
    server: Server,
    summary: ClusterSummary,
    heldBefore: Position,
  ): boolean {
    const { id, masterId, configEpoch } = summary;
    let member = this.memberOf(node);
    if (member.cluster && member.cluster.id !== id) {
      member.gone = {
        how: 'stranger',
        lastPosition: member.server === server ? member.position : heldBefore,
      };
      member = this.enrol(node);
    }
    const { cluster: before, server: serverBefore } = member;
    const slots = summary.role === 'master' ? summary.slots : NO_SLOTS;
    const isSame = before && before.masterId === masterId && before.configEpoch === configEpoch;
    if (isSame && serverBefore === server && areEqual(slots, member.slots)) return false;

    // Slots that a running master takes are no longer an absent one's, whichever has the higher epoch.
    const gained = without(slots, member.slots);
    if (gained.length > 0 && serverBefore === server)
      for (const other of this.members) if (!other.isRunning) other.slots = without(other.slots, gained);
    const followed = member.follows;
    member.server = server;
    member.slots = slots;
    member.cluster = { id, masterId, configEpoch };
    member.follows = summary.role === 'replica' ? 'unknown' : undefined;
    this.byClusterId.set(id, member);
    if (followed && !member.follows) {
      if (slots.length === 0) member.shard = new Shard(this.shardCount++);
      else if (serverBefore === server) this.promote(member, followed);
    }
    return true;
  }

  private promote(member: ShardMember, followed: ShardMember | 'unknown'): void {
    for (const other of member.shard.members) if (!other.isRunning) other.isDeposed = true;
    member.isDeposed = false;
    member.isInUse = true;
    member.promotedMs = this.nowMs;
    this.promoted.emit(member, followed === 'unknown' ? undefined : followed);
  }

  private putInUse(member: ShardMember): void {
    if (member.isInUse || this.world.scenario.topology.mode === 'sentinel') return;
    member.isInUse = true;
    this.update();
  }

  private update(): void {
    if (this.isCluster) this.slots.weighClaims(this.members);
    this.regroup();
    const named = [...this.sentinelChoices.addresses.values()].flatMap(
      (address) => this.memberAt(address) ?? [],
    );
    const namedIn = new Map(named.map((member) => [member.shard, member]));
    const isUnderSentinel = this.world.scenario.topology.mode === 'sentinel';
    for (const shard of this.all) {
      const choice = namedIn.get(shard);
      const masters = this.isCluster
        ? bySlots(shard, this.slots.owners)
        : choice
          ? bySentinels(shard, choice)
          : byHand(shard);
      shard.masters = masters.length > 0 ? masters : shard.masters.filter((master) => master.shard === shard);
      for (const master of shard.masters) {
        if (this.isCluster) master.isInUse = this.slots.owners.has(master);
        else master.isInUse ||= choice !== undefined || (!isUnderSentinel && shard.members.length > 1);
      }
    }
    this.forgetTheGone();
    this.changed.emit();
  }

  /** Puts each replica in its master's shard. */
  private regroup(): void {
    for (const member of this.members) {
      const masterId = member.cluster?.masterId;
      if (masterId !== undefined) member.follows = this.byClusterId.get(masterId) ?? 'unknown';
    }
    const membersByShard = new Map<Shard, ShardMember[]>();
    for (const member of this.members) {
      const master = member.topMaster ?? (member.follows === 'unknown' ? undefined : member.follows);
      if (master && master.shard !== member.shard) {
        if (this.isCluster && member.shard.masters.includes(member)) this.dissolved.emit(member);
        member.shard = master.shard;
      }
      if (!membersByShard.get(member.shard)?.push(member)) membersByShard.set(member.shard, [member]);
    }
    this.all = [...membersByShard.keys()].sort((a, b) => a.index - b.index);
    for (const [shard, members] of membersByShard) shard.members = members;
  }

  private forgetTheGone(): void {
    const isForgotten = (member: ShardMember): boolean =>
      member.gone !== undefined && !member.shard.masters.includes(member);
    for (const { shard } of this.members.filter(isForgotten))
      shard.members = shard.members.filter((member) => !isForgotten(member));
    this.members = this.members.filter((member) => !isForgotten(member));
  }

  private get nowMs(): number {
    return nsToMs(this.world.simulation.scheduler.nowNs);
  }
}
