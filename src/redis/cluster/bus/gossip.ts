import type { Cluster } from '../cluster.ts';
import {
  FAIL,
  formatFlags,
  HANDSHAKE,
  HAS_SLOTS,
  LINKED,
  MASTER,
  MYSELF,
  NO_IP,
  PFAIL,
  PICKED,
  PINGED,
  REPORTED,
  SUSPECTED,
} from '../nodes/flags.ts';
import type { Peer } from '../nodes/peer.ts';
import { isSameAddress, type NodeRecord } from '../nodes/record.ts';
import { BusCost } from './cost.ts';
import { EntryReader, EntryWriter, OLDEST_AGE_S } from './entries.ts';
import { Heartbeat } from './messages.ts';

const FEWEST_ENTRIES = 3;
const DRAWS_PER_ENTRY = 3;
/** Hearsay from a clock that runs further ahead than this is not believed. */
const CLOCK_TOLERANCE_MS = 500;

/** Scratch space, written over for each message. */
class Draft {
  readonly picked: number[] = [];
  readonly pongsS: number[] = [];
  readonly entries = new EntryWriter();
}

/** What heartbeats say of third nodes: a random tenth of them, and all under suspicion. */
export class Gossip {
  /** Counted as each tick begins, so a new suspicion starts to travel one tick after it arose. */
  suspicionCount = 0;
  private readonly draft: Draft;

  constructor(private readonly cluster: Cluster) {
    this.draft = cluster.host.shared(Draft);
  }

  compose(type: Heartbeat['type']): Heartbeat {
    const { cluster } = this;
    const { nodes } = cluster;
    const { flags, pingSentMs, pongs } = nodes;
    const { picked, pongsS, entries } = this.draft;
    const sentS = Math.floor(cluster.nowMs / 1000);
    const tableS = (sentS - pongs.originS) | 0;
    const sampleSize = this.pickSample();
    const count = this.suspicionCount > 0 ? this.pickSuspects(sampleSize) : sampleSize;
    // A loop of its own, so that its cache misses overlap.
    for (let index = 0; index < count; index++) pongsS[index] = pongs.seconds[picked[index]];
    for (let index = 0; index < count; index++) {
      const number = picked[index];
      const state = (flags[number] &= ~PICKED);
      const pingAgeS = state & PINGED ? (sentS - Math.floor(pingSentMs[number] / 1000)) | 0 : OLDEST_AGE_S;
      entries.add(number, state, tableS - pongsS[index], pingAgeS);
    }
    cluster.host.work(count * BusCost.gossipEntry);
    const forgotten = cluster.membership.forgottenNews();
    return new Heartbeat(type, sentS, count, entries.take(), nodes.lendRecords(), forgotten);
  }

  absorb(sender: Peer, { entries, entryCount, sentS, records }: Heartbeat, nowMs: number): void {
    const { cluster } = this;
    const { nodes, isDebug } = cluster;
    const tableS = (sentS - nodes.pongs.originS) | 0;
    const youngestAgeS = (sentS - Math.floor((nowMs + CLOCK_TOLERANCE_MS) / 1000)) | 0;
    cluster.host.work(entryCount * BusCost.gossipEntry);
    const entry = new EntryReader(entries);
    while (entry.next()) {
      const { number, flags, pongAgeS: ageS } = entry;
      const believed = number < nodes.flags.length ? nodes.flags[number] : 0;
      const isNews = believed === 0 || ((flags | believed) & (SUSPECTED | REPORTED)) !== 0 || isDebug;
      if ((isNews && !this.weigh(sender, records[number], flags)) || believed & PINGED) continue;
      // Another node's recent pong is as good as our own, and puts off our next ping.
      if (tableS - ageS > nodes.pongs.seconds[number] && ageS >= youngestAgeS && ageS < OLDEST_AGE_S) {
        nodes.pongs.setSeconds(number, tableS - ageS);
      }
    }
  }

  /** Deals with an entry that is not routine. True when nobody doubts that the node is well. */
  private weigh(sender: Peer, record: NodeRecord, told: number): boolean {
    const { cluster } = this;
    const { failures } = cluster;
    if (cluster.isDebug)
      cluster.debug(`GOSSIP ${record.id} ${record.ip}:${record.port}@${record.busPort} ${formatFlags(told)}`);
    const subject = cluster.nodes.at(record.number);
    if (!subject) {
      cluster.membership.hearOf(record, told);
      return false;
    }
    const isAccused = (told & (PFAIL | FAIL)) !== 0;
    if (sender.has(MASTER) && subject !== cluster.myself) {
      if (isAccused) failures.onReport(subject, sender);
      else failures.onAllClear(subject, sender);
    }
    if (isAccused) return false;
    // It may be alive and well at another address.
    if (subject.has(SUSPECTED) && !isSameAddress(subject.record, record))
      cluster.addresses.move(subject, record);
    return !failures.isReported(subject);
  }

  private pickSample(): number {
    const { nodes, random } = this.cluster;
    const { members, flags } = nodes;
    const { picked } = this.draft;
    let candidates = members.length - 2;
    const wanted = Math.min(Math.max(FEWEST_ENTRIES, Math.floor(members.length / 10)), candidates);
    let count = 0;
    for (let draws = wanted * DRAWS_PER_ENTRY; draws > 0 && count < wanted && candidates > 0; draws--) {
      const number = members[random.below(members.length)];
      const state = flags[number];
      if (state & (MYSELF | PFAIL | PICKED)) continue;
      candidates--;
      if (state & (HANDSHAKE | NO_IP) || !(state & (LINKED | HAS_SLOTS))) continue;
      flags[number] = state | PICKED;
      picked[count++] = number;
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
}
