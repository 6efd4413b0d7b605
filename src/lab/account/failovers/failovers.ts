import { nsToMs } from '../../../sim/time.ts';
import { Track } from '../../history/track.ts';
import type { RedisNode } from '../../world/redis-node.ts';
import type { World } from '../../world/world.ts';
import type { Reachability } from '../reachability.ts';
import type { ShardMember } from '../shards/shard.ts';
import type { Shards } from '../shards/shards.ts';
import { type Failover, failoverAt } from './failover.ts';

/** A replica has taken over, by a failover or by an order that skips the election. */
export interface Promotion {
  atMs: number;
  shard: number;
  failover: Failover | undefined;
}

interface OpenFailover {
  failover: Failover;
  /** The nodes that suspect the master, or are trying to replace it. */
  doubters: Set<RedisNode>;
}

const KEPT = 2000;

/** Every failover of the run. `in-cluster.ts` and `under-sentinel.ts` fill it in from the nodes' events. */
export class Failovers {
  readonly promotions = new Track<Promotion>(KEPT);
  private readonly all = new Track<Failover>(KEPT);
  private readonly open = new Map<ShardMember, OpenFailover>();

  constructor(
    private readonly world: World,
    private readonly shards: Shards,
    private readonly reachability: Reachability,
  ) {
    world.simulation.exited.on(({ name }) => {
      const node = world.nodes.get(name);
      for (const { doubters } of node ? this.open.values() : []) doubters.delete(node as RedisNode);
    });
  }

  get nowMs(): number {
    return nsToMs(this.world.simulation.scheduler.nowNs);
  }

  /** All that had begun by that time, as they stood then. */
  upTo(ms: number): Failover[] {
    return this.all.between(-Infinity, ms).map((failover) => failoverAt(failover, ms));
  }

  openFor(master: ShardMember): Failover | undefined {
    return this.open.get(master)?.failover;
  }

  openIn(shard: number): Failover | undefined {
    return [...this.open.values()].findLast(
      ({ failover }) => failover.shard === shard && !failover.isOutdated,
    )?.failover;
  }

  /** That node doubts the master. `describe` is asked only if it is the first to. */
  noteDoubt(
    master: ShardMember,
    doubter: RedisNode,
    describe: () => Pick<Failover, 'knownAs' | 'isOrdered' | 'voters'>,
  ): Failover {
    const open = this.open.get(master) ?? this.begin(master, doubter, describe());
    open.doubters.add(doubter);
    return open.failover;
  }

  dropDoubt(master: ShardMember, doubter: RedisNode): void {
    const open = this.open.get(master);
    if (open?.doubters.delete(doubter) && open.doubters.size === 0 && master.isRunning) this.end(master);
  }

  notePromotion(successor: ShardMember, replaced: ShardMember | undefined): void {
    const { nowMs: atMs } = this;
    const failover = replaced && this.openFor(replaced);
    if (failover) failover.promotion = { atMs, successor: successor.name };
    this.promotions.add({ atMs, shard: successor.shard.index, failover });
  }

  end(master: ShardMember): void {
    const failover = this.openFor(master);
    if (failover) failover.endedMs = this.nowMs;
    this.open.delete(master);
  }

  /** Ends those that lapsed without a word: the doubters died, or the master lost its place in some other way. */
  sample(): void {
    for (const [master, { failover, doubters }] of this.open) {
      const hasRecovered =
        (failover.isMasterInTrouble || failover.agreement) &&
        !failover.promotion &&
        !this.reachability.troubleOf(master);
      // A doubter that is frozen or cut off cannot learn that the master is back.
      const doubting = [...doubters].filter(
        (node) => !hasRecovered || this.reachability.canTalk(node, master.node),
      );
      const isAnswered = master.isRunning && doubting.length === 0;
      const isMoot = !master.shard.masters.includes(master) && doubters.size === 0;
      if (isAnswered || isMoot || (failover.isOutdated && !this.shards.all.includes(master.shard)))
        this.end(master);
    }
  }

  private begin(
    master: ShardMember,
    doubter: RedisNode,
    description: Pick<Failover, 'knownAs' | 'isOrdered' | 'voters'>,
  ): OpenFailover {
    const { shard } = master;
    const failover: Failover = {
      ...description,
      atMs: this.nowMs,
      shard: shard.index,
      master: master.name,
      silentSinceMs: this.reachability.silentSinceMs(master, doubter),
      isMasterInTrouble: this.reachability.troubleOf(master) !== undefined,
      isOutdated: !shard.masters.includes(master),
      replicas: shard.members.filter(({ follows }) => follows === master).map(({ name }) => name),
      attempts: [],
    };
    const open = { failover, doubters: new Set<RedisNode>() };
    this.all.add(failover);
    this.open.set(master, open);
    return open;
  }
}
