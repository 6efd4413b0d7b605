import type { Cluster } from '../cluster.ts';
import { HANDSHAKE, HAS_SLOTS, LINKED, MYSELF, NO_IP, PFAIL, pingedMask } from '../nodes/flags.ts';
import { BusCost } from './cost.ts';
import { LONG_WORDS, writeEntry } from './entries.ts';
import { Heartbeat } from './messages.ts';
import { Pages } from './pages.ts';

const FEWEST_ENTRIES = 3;
const DRAWS_PER_ENTRY = 3;

/** Node numbers for the message being written. All nodes use this space, one at a time. */
class Draft {
  drawn = new Int32Array(0);
  picked = new Int32Array(0);
  /** By node number. */
  isPicked = new Uint8Array(0);

  reserve(capacity: number): void {
    if (capacity <= this.picked.length) return;
    this.drawn = new Int32Array(capacity);
    this.picked = new Int32Array(capacity);
    this.isPicked = new Uint8Array(capacity);
  }
}

/** What heartbeats say of third nodes: a random tenth of them, and all under suspicion. */
export class Gossip {
  /** Counted as each tick begins, so a new suspicion starts to travel one tick after it arose. */
  suspicionCount = 0;
  private readonly draft: Draft;
  private readonly pages: Pages;

  constructor(private readonly cluster: Cluster) {
    this.draft = cluster.host.shared(Draft);
    this.pages = cluster.host.shared(Pages);
  }

  compose(type: Heartbeat['type']): Heartbeat {
    const { cluster } = this;
    const { nodes } = cluster;
    const sentS = Math.floor(cluster.nowMs / 1000);
    this.draft.reserve(nodes.flags.length);
    const sampleSize = this.pickSample();
    const count = this.suspicionCount > 0 ? this.pickSuspects(sampleSize) : sampleSize;
    const page = this.pages.open(count * LONG_WORDS);
    const start = page.length;
    page.length = this.writePicked(count, page.words, start, sentS - nodes.pongs.originS);
    cluster.host.work(count * BusCost.gossipEntry);
    const forgotten = cluster.membership.forgottenNews();
    const header = cluster.bus.writeHeader();
    return new Heartbeat(type, header, sentS, count, page, start, nodes.lendRecords(), forgotten);
  }

  /** For a heartbeat that has been read. */
  discard({ page }: Heartbeat): void {
    this.pages.release(page);
  }

  private pickSample(): number {
    const { nodes, random } = this.cluster;
    const { members, flags } = nodes;
    const { drawn, picked, isPicked } = this.draft;
    let candidates = members.length - 2;
    const wanted = Math.min(Math.max(FEWEST_ENTRIES, Math.floor(members.length / 10)), candidates);
    let count = 0;
    let drawsLeft = wanted * DRAWS_PER_ENTRY;
    // Each round makes the draws that are certain to be needed.
    for (let draws = wanted; draws > 0; draws = Math.min(wanted - count, drawsLeft, candidates)) {
      random.pickMany(members, drawn, draws);
      drawsLeft -= draws;
      for (let index = 0; index < draws; index++) {
        const number = drawn[index];
        const state = flags[number];
        if (isPicked[number] || state & (MYSELF | PFAIL)) continue;
        candidates--;
        if (state & (HANDSHAKE | NO_IP) || !(state & (LINKED | HAS_SLOTS))) continue;
        isPicked[number] = 1;
        picked[count++] = number;
      }
    }
    return count;
  }

  private pickSuspects(sampleSize: number): number {
    let count = sampleSize;
    for (const peer of this.cluster.failures.suspects.keys()) {
      if (count === sampleSize + this.suspicionCount) break;
      if (peer.has(PFAIL) && !peer.has(NO_IP)) this.draft.picked[count++] = peer.number;
    }
    return count;
  }

  private writePicked(count: number, words: Int32Array, at: number, tableS: number): number {
    const { flags, pings, pongs } = this.cluster.nodes;
    const { picked, isPicked } = this.draft;
    // A node without a ping reads row 0, which keeps this column out of the cache.
    const pingsS = pings.seconds;
    const pongsS = pongs.seconds;
    for (let index = 0; index < count; index++) {
      const number = picked[index];
      const state = flags[number];
      const ifPinged = pingedMask(state);
      isPicked[number] = 0;
      at = writeEntry(
        words,
        at,
        number,
        state,
        (tableS - pongsS[number]) | 0,
        (tableS - pingsS[number & ifPinged]) & ifPinged,
      );
    }
    return at;
  }
}
