import { NO_SLOTS, type Slots } from '../../../redis/cluster/slots/ranges.ts';
import type { Server } from '../../../redis/server/server.ts';
import type { RedisNode } from '../../world/redis-node.ts';
import type { Dataset } from '../writes/datasets.ts';
import type { Position } from '../writes/lineage.ts';

/** Servers that hold the same keys: a master, its replicas, and any earlier masters. */
export class Shard {
  members: ShardMember[] = [];
  /** Its rightful masters, running or not. Only a promotion by hand leaves it with more than one. */
  masters: ShardMember[] = [];

  /** `index` counts from 0 in the order of the topology, and stays the same through failovers. */
  constructor(readonly index: number) {}
}

/**
 * One server as its peers know it. It lasts through restarts, and while the server is down it describes
 * the server as it last was. A cluster node that returns under a new id is another member.
 */
export class ShardMember {
  /** Undefined for a master, and `unknown` for a replica whose master is no member. */
  follows: ShardMember | 'unknown' | undefined;
  /** The process that these fields were last read from. */
  server: Server | undefined;
  /** Whether anything relies on it. A spare is the master of nothing until something does. */
  isInUse = false;
  /** It calls itself a master, but another took its place, or nobody promoted it. */
  isDeposed = false;
  promotedMs = -Infinity;
  /** What it says of itself in a cluster. */
  cluster: { id: string; masterId: string | undefined; configEpoch: number } | undefined;
  slots: Slots = NO_SLOTS;
  /** It will never run again: its node was removed, or came back as a stranger to the cluster. */
  gone: { how: 'removed' | 'stranger'; lastPosition: Position } | undefined;
  /** When its process last ended. */
  endedMs: number | undefined;

  constructor(
    readonly dataset: Dataset,
    public shard: Shard,
  ) {}

  get node(): RedisNode {
    return this.dataset.node;
  }

  get name(): string {
    return this.node.name;
  }

  /** It has loaded its data, and its process has not ended since. It may be frozen. */
  get isRunning(): boolean {
    return !this.gone && this.node.isUp && this.server === this.node.server;
  }

  get isRunningMaster(): boolean {
    return this.isRunning && this.follows === undefined;
  }

  /** It runs as a master, and another is the rightful master of its keys. */
  get isFalseMaster(): boolean {
    const { masters } = this.shard;
    return this.isRunningMaster && masters.length > 0 && !masters.includes(this);
  }

  get position(): Position {
    return this.gone?.lastPosition ?? this.dataset.position;
  }

  /** The master at the top of its chain of replicas. Undefined if the chain is broken or circular. */
  get topMaster(): ShardMember | undefined {
    const passed = new Set<ShardMember>([this]);
    for (const member of passed) {
      if (member.follows === undefined) return member;
      if (member.follows !== 'unknown') passed.add(member.follows);
    }
    return undefined;
  }
}
