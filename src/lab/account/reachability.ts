import type { Trouble } from '../../shared/diagnosis.ts';
import { MILLISECOND } from '../../sim/time.ts';
import type { CutState } from '../history/cuts.ts';
import type { Track } from '../history/track.ts';
import type { Run } from '../run.ts';
import type { Member } from '../world/member.ts';
import type { RedisNode } from '../world/redis-node.ts';
import type { World } from '../world/world.ts';
import { mastersMonitoredBy, sentinelsIn } from './sentinels.ts';
import type { ShardMember } from './shards/shard.ts';
import type { Shards } from './shards/shards.ts';
import { Whereabouts } from './whereabouts.ts';

/** A thread that is held for this long is no longer merely busy. */
const STALL_NS = 100 * MILLISECOND;

/** What keeps a running server from answering. */
export function hindranceOf(
  { server }: RedisNode,
  nowNs: number,
): 'loading' | 'script' | 'stalled' | undefined {
  if (!server) return undefined;
  if (server.isLoading) return 'loading';
  if (server.isBusy) return 'script';
  return server.host.nowNs() - nowNs > STALL_NS ? 'stalled' : undefined;
}

/** Its process exists and is not frozen. */
export function isAwake({ isUp, process }: Member): boolean {
  return isUp && !process?.isPaused;
}

/** Who can really talk to whom, whatever the nodes believe. */
export class Reachability {
  readonly whereabouts: Whereabouts;
  private readonly world: World;
  private readonly frozenSinceMs = new WeakMap<Member, number>();

  constructor(
    run: Run,
    private readonly shards: Shards,
    private readonly cuts: Track<{ atMs: number; cuts: CutState[] }>,
  ) {
    this.world = run.world;
    this.whereabouts = new Whereabouts(run.world);
    run.acting.on((step) => {
      const member = 'pause' in step && run.world.member(step.pause);
      if (member && isAwake(member)) this.frozenSinceMs.set(member, step.at);
    });
  }

  /** Both are awake, the first knows where the other is, and no cut blocks a question or its answer. */
  canTalk(one: Member, other: Member): boolean {
    return isAwake(one) && isAwake(other) && this.isPathClear(one, other) && this.finds(one, other);
  }

  /** Whether that node would get an answer from the server. */
  answers(server: ShardMember, asker: Member): boolean {
    // A sentinel's PING gets MISCONF, but the cluster bus takes no notice of it.
    if (!server.cluster && server.node.dataFiles.failedWrite) return false;
    return (
      this.ownTroubleOf(server) === undefined &&
      this.isPathClear(server.node, asker) &&
      this.finds(asker, server.node)
    );
  }

  /** Undefined for a master that is well, even if a node or two cannot reach it. */
  troubleOf(master: ShardMember): Trouble | undefined {
    const trouble = this.ownTroubleOf(master) ?? (this.isCutOff(master) ? 'cutOff' : undefined);
    if (!trouble && this.isMisplaced(master)) return 'misplaced';
    return trouble ?? (master.node.dataFiles.failedWrite && 'refusing');
  }

  /** Since when that node can have had no answer from the server. Undefined if neither a fault nor a cut is to blame. */
  silentSinceMs(server: ShardMember, observer: Member): number | undefined {
    const stoppedMs = !server.isRunning
      ? server.endedMs
      : isAwake(server.node)
        ? undefined
        : this.frozenSinceMs.get(server.node);
    const separates = ({ from, to }: CutState): boolean =>
      (from.includes(server.name) && to.includes(observer.name)) ||
      (to.includes(server.name) && from.includes(observer.name));
    const { items } = this.cuts;
    const cutMs = items.at(items.findLastIndex(({ cuts }) => !cuts.some(separates)) + 1)?.atMs;
    return stoppedMs === undefined || cutMs === undefined ? (stoppedMs ?? cutMs) : Math.min(stoppedMs, cutMs);
  }

  private finds(asker: Member, other: Member): boolean {
    return this.whereabouts.wrongAddress(asker, other) === undefined;
  }

  /** Most of the nodes that decide whether it is down look for it at a wrong address. */
  private isMisplaced({ node, cluster }: ShardMember): boolean {
    const { addressing } = this.world;
    if (!addressing.mayMislead || !addressing.isElusive(node)) return false;
    const judges = cluster
      ? [...this.shards.slots.owners].map((owner) => owner.node)
      : sentinelsIn(this.world).filter(isAwake);
    return judges.filter((judge) => isAwake(judge) && !this.finds(judge, node)).length > judges.length / 2;
  }

  private isPathClear(one: Member, other: Member): boolean {
    return this.world.canReach(one, other) && this.world.canReach(other, one);
  }

  private ownTroubleOf({ gone, isRunning, follows, node }: ShardMember): Trouble | undefined {
    if (!isRunning) return gone?.how ?? 'down';
    if (!isAwake(node)) return 'frozen';
    if (follows) return 'demoted';
    return hindranceOf(node, this.world.simulation.scheduler.nowNs) ? 'busy' : undefined;
  }

  /** From enough nodes to be declared down or, under Sentinel, from a sentinel and every replica. */
  private isCutOff(master: ShardMember): boolean {
    const { simulation, nodes } = this.world;
    if (simulation.network.cuts.all.length === 0) return false;
    const isBeyond = (node: RedisNode): boolean => isAwake(node) && !this.isPathClear(master.node, node);
    const { owners } = this.shards.slots;
    if (master.cluster)
      return (
        [...owners].filter(({ isRunning, node }) => isRunning && isBeyond(node)).length > owners.size / 2
      );
    const quorums = [...nodes.values()]
      .filter(isBeyond)
      .flatMap(mastersMonitoredBy)
      .filter(({ address }) => this.shards.memberAt({ host: address.ip, port: address.port }) === master)
      .map(({ quorum }) => quorum);
    const replicas = master.shard.members.filter(({ follows, isRunning }) => follows === master && isRunning);
    const isFromReplicas = replicas.length > 0 && replicas.every(({ node }) => isBeyond(node));
    return quorums.some((quorum) => isFromReplicas || quorums.length >= quorum);
  }
}
