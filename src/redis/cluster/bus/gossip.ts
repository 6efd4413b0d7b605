import type { Cluster } from '../cluster.ts';
import { HANDSHAKE, HAS_SLOTS, LINKED, MYSELF, NO_IP, PFAIL, pingedMask } from '../nodes/flags.ts';
import type { NodeTable } from '../nodes/table.ts';
import { BusCost } from './cost.ts';
import { LONG_WORDS, writeEntry } from './entries.ts';
import { Heartbeat } from './messages.ts';
import { type Page, Pages } from './pages.ts';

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

  begin(capacity: number): void {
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
    const tableS = (sentS - nodes.pongs.originS) | 0;
    const wanted = Math.min(
      Math.max(FEWEST_ENTRIES, Math.floor(nodes.size / 10)),
      Math.max(0, nodes.size - 2),
    );
    const page = this.pages.open((wanted + this.suspicionCount) * LONG_WORDS);
    const start = page.length;
    let count = this.writeSample(page, wanted, tableS);
    if (this.suspicionCount > 0) count += this.writeSuspects(page, tableS);
    cluster.host.work(count * BusCost.gossipEntry);
    const forgotten = cluster.membership.forgottenNews();
    const header = cluster.bus.writeHeader();
    return new Heartbeat(type, header, sentS, count, page, start, nodes.lendRecords(), forgotten);
  }

  /** For a heartbeat that has been read. */
  discard({ page }: Heartbeat): void {
    this.pages.release(page);
  }

  private writeSample(page: Page, wanted: number, tableS: number): number {
    const { nodes, random } = this.cluster;
    const { members, flags } = nodes;
    this.draft.begin(flags.length);
    const { drawn, pickedFor, serial } = this.draft;
    let candidates = members.length - 2;
    let drawsLeft = wanted * DRAWS_PER_ENTRY;
    let count = 0;
    // Each round makes the draws that are certain to be needed.
    for (let draws = wanted; draws > 0; draws = Math.min(wanted - count, drawsLeft, candidates)) {
      random.pickMany(members, drawn, draws);
      drawsLeft -= draws;
      for (let index = 0; index < draws; index++) {
        const number = drawn[index];
        const state = flags[number];
        if (pickedFor[number] === serial || state & (MYSELF | PFAIL)) continue;
        candidates--;
        if (state & (HANDSHAKE | NO_IP) || !(state & (LINKED | HAS_SLOTS))) continue;
        pickedFor[number] = serial;
        writeRow(page, nodes, number, state, tableS);
        count++;
      }
    }
    return count;
  }

  private writeSuspects(page: Page, tableS: number): number {
    const { nodes, failures } = this.cluster;
    let count = 0;
    for (const peer of failures.suspects.keys()) {
      if (count === this.suspicionCount) break;
      if (!peer.has(PFAIL) || peer.has(NO_IP)) continue;
      writeRow(page, nodes, peer.number, peer.flags, tableS);
      count++;
    }
    return count;
  }
}

/** `tableS` is the present, as the table counts seconds. */
function writeRow(
  page: Page,
  { pings, pongs }: NodeTable,
  number: number,
  flags: number,
  tableS: number,
): void {
  const ifPinged = pingedMask(flags);
  // A node without a ping reads row 0, which keeps that column out of the cache.
  const pingAgeS = (tableS - pings.seconds[number & ifPinged]) & ifPinged;
  const pongAgeS = (tableS - pongs.seconds[number]) | 0;
  page.length = writeEntry(page.words, page.length, number, flags, pongAgeS, pingAgeS);
}
