import { BusCost } from './bus/cost.ts';
import type { Cluster } from './cluster.ts';
import { HANDSHAKE, LINKED, MYSELF, NO_IP, PINGED, SUSPECTED } from './nodes/flags.ts';
import type { Peer } from './nodes/peer.ts';

export const TICK_MS = 100;
const TICKS_PER_RANDOM_PING = 10;
const DRAWS_PER_RANDOM_PING = 5;

/** Keeps links up, sends the pings, and notices when one has gone unanswered for too long. */
export class Pings {
  private tickCount = 0;
  // Most ticks have nothing to do, and these let them see that without going over every node.
  private lastMembers: readonly number[] = [];
  /** No peer's last pong or unanswered ping is older than this. */
  private oldestMs = -Infinity;

  constructor(private readonly cluster: Cluster) {}

  tick(): void {
    const { cluster } = this;
    const { nodes, links, nowMs } = cluster;
    cluster.host.work(nodes.size * BusCost.visit);
    cluster.gossip.suspicionCount = cluster.failures.pfailCount;
    const hasNewMembers = nodes.members !== this.lastMembers;
    this.lastMembers = nodes.members;
    if (hasNewMembers || links.needMending) this.mendLinks(nowMs);
    if (++this.tickCount % TICKS_PER_RANDOM_PING === 0) this.pingOneAtRandom(nowMs);
    const staleMs = nowMs - Math.floor(cluster.timeoutMs / 2);
    if (hasNewMembers || this.oldestMs < staleMs) this.chaseStale(staleMs, nowMs);
    // The clock may have been set back.
    else this.oldestMs = Math.min(this.oldestMs, nowMs - TICK_MS);
  }

  private mendLinks(nowMs: number): void {
    const { nodes, links, membership } = this.cluster;
    const { members, flags } = nodes;
    links.needMending = false;
    for (let index = members.length - 1; index >= 0; index--) {
      const state = flags[members[index]];
      if ((state & (LINKED | HANDSHAKE)) === LINKED || state & (MYSELF | NO_IP)) continue;
      const peer = nodes.at(members[index]) as Peer;
      if (state & HANDSHAKE && membership.hasHandshakeLapsed(peer, nowMs)) membership.remove(peer);
      else if (!peer.outbound) links.dial(peer, nowMs);
      if (state & HANDSHAKE) links.needMending = true;
    }
  }

  private chaseStale(staleMs: number, nowMs: number): void {
    const { nodes } = this.cluster;
    const { members, flags, pongs } = nodes;
    const { seconds, originS } = pongs;
    // Whole seconds are enough to clear nearly every peer.
    const freshS = (Math.ceil(staleMs / 1000) - originS) | 0;
    let oldestFreshS = (Math.ceil(nowMs / 1000) - originS) | 0;
    let oldestMs = nowMs - TICK_MS;
    for (let index = 0; index < members.length; index++) {
      const number = members[index];
      const state = flags[number];
      if (!(state & PINGED) && seconds[number] >= freshS) {
        oldestFreshS = Math.min(oldestFreshS, seconds[number]);
      } else if (!(state & (MYSELF | HANDSHAKE))) {
        if (nodes.awaitedSinceMs(number) < staleMs && !(state & NO_IP))
          this.chase(nodes.at(number) as Peer, nowMs);
        oldestMs = Math.min(oldestMs, nodes.awaitedSinceMs(number));
      }
    }
    this.oldestMs = Math.min(oldestMs, (originS + oldestFreshS) * 1000);
  }

  /** Of a few nodes drawn at random, the one heard of least recently. */
  private pingOneAtRandom(nowMs: number): void {
    const { cluster } = this;
    const { members, flags, pongs } = cluster.nodes;
    let chosen: number | undefined;
    for (let draw = 0; draw < DRAWS_PER_RANDOM_PING; draw++) {
      const number = cluster.random.pick(members);
      if ((flags[number] & (LINKED | HANDSHAKE | PINGED)) !== LINKED) continue;
      if (chosen === undefined || pongs.msOf(number) < pongs.msOf(chosen)) chosen = number;
    }
    if (chosen === undefined) return;
    const peer = cluster.nodes.at(chosen) as Peer;
    if (cluster.isDebug) cluster.debug(`Pinging node ${peer.id}`);
    cluster.bus.ping(peer, nowMs);
  }

  /** For a peer whose last pong, or whose unanswered ping, is over half a timeout old. */
  private chase(peer: Peer, nowMs: number): void {
    const { cluster } = this;
    const { nodes, timeoutMs } = cluster;
    const pingSentMs = nodes.pingSentMs[peer.number];
    if (pingSentMs === 0) return cluster.bus.ping(peer, nowMs);
    // Any message shows that it is alive: its pong may just be queued behind others.
    const silenceMs = nowMs - Math.max(pingSentMs, nodes.heardMs[peer.number]);
    // The fault may lie with the connection, so a fresh one gets a try.
    if (silenceMs > timeoutMs / 2 && nowMs - nodes.dialledMs[peer.number] > timeoutMs) {
      cluster.links.drop(peer.outbound);
    }
    if (silenceMs > timeoutMs && !peer.has(SUSPECTED)) cluster.failures.onSilence(peer);
  }
}
