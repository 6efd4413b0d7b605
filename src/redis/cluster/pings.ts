import { BusCost } from './bus/cost.ts';
import type { Cluster } from './cluster.ts';
import { HANDSHAKE, LINKED, NO_IP, PINGED, SUSPECTED } from './nodes/flags.ts';
import type { Peer } from './nodes/peer.ts';
import { Time } from './nodes/table.ts';

export const TICK_MS = 100;
const TICKS_PER_RANDOM_PING = 10;
const DRAWS_PER_RANDOM_PING = 5;

/** Keeps links up, sends the pings, and notices when one has gone unanswered for too long. */
export class Pings {
  private tickCount = 0;
  // Most ticks have nothing to do, and these let them see that without going over every node.
  private lastMembers: readonly number[] = [];
  /** Those whose last pong or unanswered ping was over half a timeout old, at the last look. */
  private overdue: readonly number[] = [];
  /** No other peer's is older than this. */
  private oldestMs = -Infinity;

  constructor(private readonly cluster: Cluster) {}

  tick(): void {
    const { cluster } = this;
    const { nodes, links, nowMs } = cluster;
    cluster.host.work(nodes.size * BusCost.visit);
    cluster.gossip.suspicionCount = cluster.failures.pfailCount;
    const hasNewMembers = nodes.members !== this.lastMembers;
    this.lastMembers = nodes.members;
    links.needReview ||= hasNewMembers;
    links.mend(nowMs);
    if (++this.tickCount % TICKS_PER_RANDOM_PING === 0) this.pingOneAtRandom(nowMs);
    const staleMs = nowMs - Math.floor(cluster.timeoutMs / 2);
    const looksAtAll = hasNewMembers || this.oldestMs < staleMs;
    // The clock may have been set back.
    this.oldestMs = Math.min(looksAtAll ? Infinity : this.oldestMs, nowMs - TICK_MS);
    if (looksAtAll) this.chaseStale(nodes.members, staleMs, nowMs);
    else if (this.overdue.length > 0) this.chaseStale(this.overdue, staleMs, nowMs);
  }

  private chaseStale(numbers: readonly number[], staleMs: number, nowMs: number): void {
    const { nodes } = this.cluster;
    const { originS } = nodes;
    const overdue: number[] = [];
    // Whole seconds are enough to clear nearly every peer.
    const freshS = (Math.ceil(staleMs / 1000) - originS) | 0;
    const doubtful: number[] = [];
    const oldestFreshS = nodes.sortByPong(numbers, freshS, (Math.ceil(nowMs / 1000) - originS) | 0, doubtful);
    for (const number of doubtful) {
      const sinceMs = nodes.awaitedSinceMs(number);
      if (sinceMs >= staleMs) {
        this.oldestMs = Math.min(this.oldestMs, sinceMs);
      } else {
        overdue.push(number);
        if (!(nodes.flagsOf(number) & NO_IP)) this.chase(nodes.member(number), nowMs);
      }
    }
    this.overdue = overdue;
    this.oldestMs = Math.min(this.oldestMs, (originS + oldestFreshS) * 1000);
  }

  /** Of a few nodes drawn at random, the one heard of least recently. */
  private pingOneAtRandom(nowMs: number): void {
    const { cluster } = this;
    const { nodes } = cluster;
    let chosen: number | undefined;
    for (let draw = 0; draw < DRAWS_PER_RANDOM_PING; draw++) {
      const number = cluster.random.pick(nodes.members);
      if ((nodes.flagsOf(number) & (LINKED | HANDSHAKE | PINGED)) !== LINKED) continue;
      if (chosen === undefined || nodes.pongMs(number) < nodes.pongMs(chosen)) chosen = number;
    }
    if (chosen === undefined) return;
    const peer = nodes.member(chosen);
    if (cluster.isDebug) cluster.debug(`Pinging node ${peer.id}`);
    cluster.bus.ping(peer, nowMs);
  }

  /** For a peer whose last pong, or whose unanswered ping, is over half a timeout old. */
  private chase(peer: Peer, nowMs: number): void {
    const { cluster } = this;
    const { nodes, timeoutMs } = cluster;
    const pingSentMs = nodes.pingSentMs(peer.number);
    if (pingSentMs === 0) return cluster.bus.ping(peer, nowMs);
    const isLinkOld = nowMs - nodes.timeOf(peer, Time.dialled) > timeoutMs;
    if (!isLinkOld && peer.has(SUSPECTED)) return;
    // Any message shows that it is alive: its pong may just be queued behind others.
    const silenceMs = nowMs - Math.max(pingSentMs, nodes.timeOf(peer, Time.heard));
    // The fault may lie with the connection, so a fresh one gets a try.
    if (silenceMs > timeoutMs / 2 && isLinkOld) {
      cluster.links.drop(peer.outbound);
    }
    if (silenceMs > timeoutMs && !peer.has(SUSPECTED)) cluster.failures.onSilence(peer);
  }
}
