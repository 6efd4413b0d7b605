import type { Cluster } from '../cluster.ts';
import {
  FAIL,
  formatFlags,
  GOSSIPED_FLAG_COUNT,
  GOSSIPED_FLAGS,
  HANDSHAKE,
  HAS_SLOTS,
  LINKED,
  MASTER,
  MYSELF,
  NO_IP,
  PFAIL,
  PICKED,
  REPORTED,
  SUSPECTED,
} from '../nodes/flags.ts';
import type { Peer } from '../nodes/peer.ts';
import { isSameAddress, type NodeRecord } from '../nodes/record.ts';
import type { NodeTable } from '../nodes/table.ts';
import { BusCost } from './cost.ts';
import { ENTRY_LENGTH, type Heartbeat, NO_PING } from './messages.ts';

const FEWEST_ENTRIES = 3;
const DRAWS_PER_ENTRY = 3;
/** Hearsay from a clock that runs further ahead than this is not believed. */
const CLOCK_TOLERANCE_MS = 500;

/** What heartbeats say of third nodes: a random tenth of them, and all under suspicion. */
export class Gossip {
  /** Counted as each tick begins, so a new suspicion starts to travel one tick after it arose. */
  suspicionCount = 0;
  /** Written over for each message, which then takes a copy of just the right length. */
  private readonly draft: number[] = [];

  constructor(private readonly cluster: Cluster) {}

  compose(type: Heartbeat['type']): Heartbeat {
    const { cluster, draft } = this;
    const { nodes } = cluster;
    const sentS = Math.floor(cluster.nowMs / 1000);
    const sampleLength = this.writeSample(sentS);
    const length = this.suspicionCount > 0 ? this.writeSuspects(sampleLength, sentS) : sampleLength;
    let hasSuspicion = false;
    for (let at = 0; at < length; at += ENTRY_LENGTH) {
      nodes.flags[draft[at] >> GOSSIPED_FLAG_COUNT] &= ~PICKED;
      if (draft[at] & PFAIL) hasSuspicion = true;
    }
    cluster.host.work((length / ENTRY_LENGTH) * BusCost.gossipEntry);
    const forgotten = cluster.membership.forgottenNews();
    return {
      type,
      entries: draft.slice(0, length),
      sentS,
      records: nodes.lendRecords(),
      hasSuspicion,
      forgotten,
    };
  }

  absorb(sender: Peer, heartbeat: Heartbeat, nowMs: number): void {
    const { cluster } = this;
    const { nodes } = cluster;
    const { entries, sentS } = heartbeat;
    cluster.host.work((entries.length / ENTRY_LENGTH) * BusCost.gossipEntry);
    for (let at = 0; at < entries.length; at += ENTRY_LENGTH) {
      const number = entries[at] >> GOSSIPED_FLAG_COUNT;
      const told = entries[at] & GOSSIPED_FLAGS;
      const believed = number < nodes.flags.length ? nodes.flags[number] : 0;
      const isNews = believed === 0 || ((told | believed) & (SUSPECTED | REPORTED)) !== 0 || cluster.isDebug;
      if (isNews && !this.weigh(sender, heartbeat.records[number], told)) continue;
      // Another node's recent pong is as good as our own, and puts off our next ping.
      const pongMs = (sentS - entries[at + 1]) * 1000;
      if (pongMs > nodes.pongReceivedMs[number] && nodes.pingSentMs[number] === 0) {
        if (pongMs <= nowMs + CLOCK_TOLERANCE_MS) nodes.pongReceivedMs[number] = pongMs;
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

  private writeSample(sentS: number): number {
    const { nodes, random } = this.cluster;
    const { members, flags } = nodes;
    let candidates = members.length - 2;
    let wanted = Math.min(Math.max(FEWEST_ENTRIES, Math.floor(members.length / 10)), candidates);
    let length = 0;
    for (let draws = wanted * DRAWS_PER_ENTRY; draws > 0 && wanted > 0 && candidates > 0; draws--) {
      const number = members[random.below(members.length)];
      if (flags[number] & (MYSELF | PFAIL | PICKED)) continue;
      candidates--;
      if (flags[number] & (HANDSHAKE | NO_IP) || !(flags[number] & (LINKED | HAS_SLOTS))) continue;
      length = writeEntry(this.draft, length, nodes, number, sentS);
      flags[number] |= PICKED;
      wanted--;
    }
    return length;
  }

  private writeSuspects(start: number, sentS: number): number {
    const { nodes, failures } = this.cluster;
    const end = start + this.suspicionCount * ENTRY_LENGTH;
    let length = start;
    for (const peer of failures.suspects.keys()) {
      if (length === end) break;
      if (peer.has(PFAIL) && !peer.has(NO_IP))
        length = writeEntry(this.draft, length, nodes, peer.number, sentS);
    }
    return length;
  }
}

function writeEntry(draft: number[], at: number, nodes: NodeTable, number: number, sentS: number): number {
  const pingSentMs = nodes.pingSentMs[number];
  draft[at] = (number << GOSSIPED_FLAG_COUNT) | (nodes.flags[number] & GOSSIPED_FLAGS);
  draft[at + 1] = (sentS - Math.floor(nodes.pongReceivedMs[number] / 1000)) | 0;
  draft[at + 2] = pingSentMs === 0 ? NO_PING : (sentS - Math.floor(pingSentMs / 1000)) | 0;
  return at + ENTRY_LENGTH;
}
