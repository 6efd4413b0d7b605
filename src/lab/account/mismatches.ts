import type { Mismatch } from '../../shared/mismatches.ts';
import { toText } from '../../sim/bytes.ts';
import type { Endpoint } from '../../sim/endpoint.ts';
import { Signal } from '../../sim/signal.ts';
import type { VersionEvent } from '../../redis/events/version-events.ts';
import { Replicas } from '../../redis/replication/master/replicas.ts';
import type { RedisNode } from '../world/redis-node.ts';
import type { World } from '../world/world.ts';
import type { ShardMember } from './shards/shard.ts';
import type { Shards } from './shards/shards.ts';
import { holesOf } from './writes/lineage.ts';

type Dropping = Extract<Mismatch, { kind: 'diverged' }>;

const LONGEST_NAME = 40;

/** The replicas that cannot get their master's data, or have dropped some of it. */
export class Mismatches {
  /** A replica has a mismatch of a kind that it did not have just before. */
  readonly found = new Signal<Mismatch>();
  /** These end with a sync, or when either side becomes another server. */
  private readonly failedSyncs = new WeakMap<RedisNode, Mismatch>();
  /** The latest of each replica. It outlives a restart, as the hole in the data does. */
  private readonly droppings = new WeakMap<RedisNode, Dropping>();

  constructor(
    private readonly world: World,
    private readonly shards: Shards,
  ) {
    world.reported.on(({ name }, event) => {
      const node = world.nodes.get(name);
      if (!node) return;
      if (event.type === 'fullSyncFinished' || event.type === 'partialSyncAccepted')
        this.failedSyncs.delete(node);
      if (event.type === 'fullSyncFinished') this.droppings.delete(node);
      if (event.type === 'snapshotRefused') this.noteRefusal(node, event.isEmptied);
      if (event.type === 'snapshotUnwritable') this.noteUnwritable(node, event);
      if (event.type === 'masterCommandDropped') this.noteDropping(node, event);
    });
    world.serverCreated.on((node) => this.failedSyncs.delete(node));
  }

  get all(): Mismatch[] {
    return [...this.world.nodes.values()].flatMap((node) => this.of(node) ?? []);
  }

  of(node: RedisNode): Mismatch | undefined {
    const [failedSync, dropping] = [this.failedSyncs.get(node), this.droppings.get(node)];
    if (!failedSync && !dropping) return undefined;
    const replica = this.shards.memberOf(node);
    const master = replica.follows;
    if (!replica.isRunning || typeof master !== 'object') return undefined;
    if (failedSync?.master === master.name && failedSync.masterEngine === master.node.engine)
      return failedSync;
    const missingCount = missingCountOf(replica, master);
    return dropping && missingCount > 0 ? { ...dropping, missingCount } : undefined;
  }

  private pairOf(
    node: RedisNode,
  ): Pick<Mismatch, 'replica' | 'master' | 'replicaEngine' | 'masterEngine'> | undefined {
    const { follows } = this.shards.memberOf(node);
    if (typeof follows !== 'object') return undefined;
    return {
      replica: node.name,
      master: follows.name,
      replicaEngine: node.engine,
      masterEngine: follows.node.engine,
    };
  }

  private noteRefusal(node: RedisNode, isEmptied: boolean): void {
    const pair = this.pairOf(node);
    if (pair) this.noteFailedSync(node, { ...pair, kind: 'snapshotRefused', isEmptied });
  }

  private noteUnwritable(
    { server }: RedisNode,
    { key }: Extract<VersionEvent, { type: 'snapshotUnwritable' }>,
  ): void {
    for (const { link } of server?.part(Replicas).inState('snapshotting') ?? []) {
      const node = this.world.nodes.get((link.socket as Endpoint).otherEnd.process.name);
      const pair = node && this.pairOf(node);
      if (pair)
        this.noteFailedSync(node, {
          ...pair,
          kind: 'snapshotUnwritable',
          key: toText(key.slice(0, LONGEST_NAME)),
        });
    }
  }

  private noteFailedSync(node: RedisNode, mismatch: Mismatch): void {
    const isNews = this.of(node)?.kind !== mismatch.kind;
    this.failedSyncs.set(node, mismatch);
    if (isNews) this.announce(node, mismatch);
  }

  private noteDropping(
    node: RedisNode,
    event: Extract<VersionEvent, { type: 'masterCommandDropped' }>,
  ): void {
    const pair = this.pairOf(node);
    if (!pair) return;
    const isNews = !this.droppings.has(node);
    const command = toText(event.command.slice(0, LONGEST_NAME));
    const dropping = {
      ...pair,
      kind: 'diverged',
      command,
      isUnknown: event.isUnknown,
      missingCount: 1,
    } as const;
    this.droppings.set(node, dropping);
    if (isNews) this.announce(node, dropping);
  }

  private announce(node: RedisNode, mismatch: Mismatch): void {
    this.found.emit(mismatch);
    this.world.troubleChanged.emit(node);
  }
}

/** How many writes the replica lacks and its master has. */
function missingCountOf({ position }: ShardMember, master: ShardMember): number {
  const shared = master.position.holes;
  return shared
    ? holesOf(position).filter((depth) => !shared.has(depth)).length
    : (position.holes?.size ?? 0);
}
