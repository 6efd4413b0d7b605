import type { Cluster } from '../cluster.ts';
import { formatFlags, GOSSIPED_FLAGS, pingedMask, REPORTED, SUSPECTED } from '../nodes/flags.ts';
import type { Peer } from '../nodes/peer.ts';
import { isSameAddress, type NodeRecord } from '../nodes/record.ts';
import { BusCost } from './cost.ts';
import { lengthOf, NEVER_AGE_S, numberIn, pongAgeIn, readEntry } from './entries.ts';
import type { Heartbeat } from './messages.ts';

/** Hearsay from a clock that runs further ahead than this is not believed. */
const CLOCK_TOLERANCE_MS = 500;

/** The positions, in the message being read, of the entries that hold news. It is reused for each message. */
const tellingAt: number[] = [];

/** Takes in what a trusted node's heartbeat says of third nodes. */
export function absorbGossip(cluster: Cluster, sender: Peer, heartbeat: Heartbeat, nowMs: number): void {
  const { nodes, isDebug } = cluster;
  const { words, entryCount, sentS } = heartbeat;
  const tableS = (sentS - nodes.originS) | 0;
  const youngestAgeS = sentS - Math.floor((nowMs + CLOCK_TOLERANCE_MS) / 1000);
  cluster.host.work(entryCount * BusCost.gossipEntry);
  const count = findTelling(cluster, heartbeat, tableS);
  for (let index = 0; index < count; index++) {
    const { number, flags, pongAgeS } = readEntry(words, tellingAt[index]);
    const believed = nodes.flagsOf(number);
    if (
      isNews(flags, believed, isDebug) &&
      !weigh(cluster, sender, heartbeat.recordAt(number), flags & GOSSIPED_FLAGS)
    )
      continue;
    const isCredible = pongAgeS >= youngestAgeS && pongAgeS < NEVER_AGE_S;
    // Another node's recent pong is as good as our own, and puts off our next ping.
    if (isCredible && isFresher(tableS - pongAgeS, nodes.pongSecond(number), believed))
      nodes.setPongSecond(number, tableS - pongAgeS);
  }
}

/**
 * Nearly all entries say what it already knew, and this tight loop passes over those. The first word of a
 * long entry holds no node number, so such an entry looks like news and is always listed.
 */
function findTelling({ nodes, isDebug }: Cluster, heartbeat: Heartbeat, tableS: number): number {
  const { words } = heartbeat;
  let count = 0;
  for (let left = heartbeat.entryCount, at = heartbeat.start; left > 0; left--, at++) {
    const word = words[at];
    const number = numberIn(word);
    const believed = nodes.flagsOf(number);
    if (
      isNews(word & GOSSIPED_FLAGS, believed, isDebug) ||
      isFresher(tableS - pongAgeIn(word), nodes.pongSecond(number), believed)
    ) {
      tellingAt[count++] = at;
      at += lengthOf(word) - 1;
    }
  }
  return count;
}

function isNews(told: number, believed: number, isDebug: boolean): boolean {
  return believed === 0 || ((told | believed) & (SUSPECTED | REPORTED)) !== 0 || isDebug;
}

/** Never while a ping of its own is unanswered. */
function isFresher(toldS: number, knownS: number, believed: number): boolean {
  return ((knownS - toldS) & ~pingedMask(believed)) < 0;
}

/** Deals with an entry that is not routine. True when nobody doubts that the node is well. */
function weigh(cluster: Cluster, sender: Peer, record: NodeRecord, told: number): boolean {
  const { failures } = cluster;
  if (cluster.isDebug)
    cluster.debug(`GOSSIP ${record.id} ${record.ip}:${record.port}@${record.busPort} ${formatFlags(told)}`);
  const subject = cluster.nodes.at(record.number);
  if (!subject) {
    cluster.membership.hearOf(record, told, sender);
    return false;
  }
  const isAccused = (told & SUSPECTED) !== 0;
  if (subject !== cluster.myself) failures.onGossip(subject, sender, isAccused);
  if (isAccused) return false;
  // It may be alive and well at another address.
  if (subject.has(SUSPECTED) && !isSameAddress(subject.record, record))
    cluster.addresses.move(subject, record);
  return !failures.isReported(subject);
}
