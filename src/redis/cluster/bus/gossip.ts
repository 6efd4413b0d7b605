import type { Cluster } from '../cluster.ts';
import { HANDSHAKE, HAS_SLOTS, LINKED, MYSELF, NO_IP, PFAIL, pingedMask } from '../nodes/flags.ts';
import type { NodeTable } from '../nodes/table.ts';
import { BusCost } from './cost.ts';
import { LONG_WORDS, writeEntry } from './entries.ts';
import { Heartbeat } from './messages.ts';
import { Pages } from './pages.ts';

const FEWEST_ENTRIES = 3;
const DRAWS_PER_ENTRY = 3;

/** For the message being written. All nodes use this space, one at a time. */
class Draft {
  /** Counts messages. */
  serial = 0;
  /** Node numbers. */
  drawn = new Int32Array(0);
  /** By node number: the serial of the last message that it was in. */
  pickedFor = new Int32Array(0);
  /** Where its next entry goes. */
  end = 0;

  begin(capacity: number, start: number): void {
    this.end = start;
    this.serial = (this.serial + 1) | 0;
    if (capacity <= this.drawn.length) return;
    this.drawn = new Int32Array(capacity);
    this.pickedFor = new Int32Array(capacity);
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
    const tableS = (sentS - nodes.originS) | 0;
    const wanted = Math.min(
      Math.max(FEWEST_ENTRIES, Math.floor(nodes.size / 10)),
      Math.max(0, nodes.size - 2),
    );
    const page = this.pages.open((wanted + this.suspicionCount) * LONG_WORDS);
    const start = page.length;
    this.draft.begin(nodes.capacity, start);
    let count = this.writeSample(page.words, wanted, tableS);
    if (this.suspicionCount > 0) count += this.writeSuspects(page.words, tableS);
    this.pages.close(this.draft.end);
    cluster.host.work(count * BusCost.gossipEntry);
    const forgotten = cluster.membership.forgottenNews();
    const header = cluster.bus.writeHeader();
    return new Heartbeat(type, header, sentS, count, page, start, nodes.shareRecords(), forgotten);
  }

  /** For a heartbeat that has been read. */
  release(heartbeat: Heartbeat): void {
    heartbeat.release(this.pages);
  }

  private writeSample(words: Int32Array, wanted: number, tableS: number): number {
    const { nodes, random } = this.cluster;
    const { members } = nodes;
    const { drawn, pickedFor, serial } = this.draft;
    let { end } = this.draft;
    let candidates = members.length - 2;
    let drawsLeft = wanted * DRAWS_PER_ENTRY;
    let count = 0;
    // Each round makes the draws that are certain to be needed.
    for (let draws = wanted; draws > 0; draws = Math.min(wanted - count, drawsLeft, candidates)) {
      random.pickMany(members, drawn, draws);
      drawsLeft -= draws;
      for (let index = 0; index < draws; index++) {
        const number = drawn[index];
        const state = nodes.flagsOf(number);
        if (pickedFor[number] === serial || state & (MYSELF | PFAIL)) continue;
        candidates--;
        if (state & (HANDSHAKE | NO_IP) || !(state & (LINKED | HAS_SLOTS))) continue;
        pickedFor[number] = serial;
        end = writeRow(words, end, nodes, number, state, tableS);
        count++;
      }
    }
    this.draft.end = end;
    return count;
  }

  private writeSuspects(words: Int32Array, tableS: number): number {
    const { nodes, failures } = this.cluster;
    let count = 0;
    for (const peer of failures.suspects.keys()) {
      if (count === this.suspicionCount) break;
      if (!peer.has(PFAIL) || peer.has(NO_IP)) continue;
      this.draft.end = writeRow(words, this.draft.end, nodes, peer.number, peer.flags, tableS);
      count++;
    }
    return count;
  }
}

/** `tableS` is the present, as the table counts seconds. Returns where the next entry goes. */
function writeRow(
  words: Int32Array,
  at: number,
  nodes: NodeTable,
  number: number,
  flags: number,
  tableS: number,
): number {
  const ifPinged = pingedMask(flags);
  // A node without a ping reads row 0, which keeps that column out of the cache.
  const pingAgeS = (tableS - nodes.pingSecond(number & ifPinged)) & ifPinged;
  const pongAgeS = (tableS - nodes.pongSecond(number)) | 0;
  return writeEntry(words, at, number, flags, pongAgeS, pingAgeS);
}
