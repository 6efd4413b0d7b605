import { assert, broken } from '../../../sim/assert.ts';
import type { Bytes } from '../../../sim/bytes.ts';
import type { Random } from '../../../sim/random.ts';
import { HANDSHAKE, HAS_SLOTS, MYSELF, PINGED, WANTS_REPLICAS } from './flags.ts';
import { Peer } from './peer.ts';
import {
  type Address,
  ID_LENGTH,
  NOBODY,
  type NodeNumbers,
  type NodeRecord,
  type RecordChanges,
  recordOf,
} from './record.ts';
import { type Records, TableView } from './table-view.ts';
import { WallTimes } from './wall-times.ts';

/** What else the table times for each node: its last message of any kind, its addition, and its two links. */
export const Time = { heard: 0, added: 1, dialled: 2, accepted: 3 } as const;
export type Time = (typeof Time)[keyof typeof Time];

const ALL_TIMES = Object.values(Time);
const ROWS_PER_CACHE_LINE = 16;
/** The table keeps these in step with a row's record and ping. */
const DERIVED_FLAGS = HAS_SLOTS | PINGED;

/**
 * Every node that this one knows. A cluster of a thousand has a million rows in all, so what gossip and the
 * tick read sits in typed arrays, indexed by node number.
 *
 * The arrays are replaced as the table grows, and a forgotten node that is met again gets its old row back. So
 * no array leaves this class, and every write checks that its row belongs to a node that is known now.
 */
export class NodeTable extends TableView {
  /** A column for each `Time`, one after another. */
  private times = new Float64Array(0);
  private peers: (Peer | undefined)[] = [];
  /** `records`, for as long as no message or snapshot shares it. */
  private unsharedRecords: (NodeRecord | undefined)[] | undefined;
  /** Only there so that the reads of `prefetch` are not optimised away. */
  protected prefetched = 0;

  constructor(
    readonly numbers: NodeNumbers,
    private readonly random: Random,
    nowMs: number,
  ) {
    const originS = Math.floor(nowMs / 1000);
    super([], [], new Uint16Array(0), new WallTimes(originS), new WallTimes(originS));
  }

  get size(): number {
    return this.memberNumbers.length;
  }

  /** Every member's number is below it. */
  get capacity(): number {
    return this.flags.length;
  }

  at(number: number): Peer | undefined {
    return number < this.peers.length ? this.peers[number] : undefined;
  }

  /** For a number that is known to be a member's. */
  member(number: number): Peer {
    const peer = this.at(number);
    if (!peer) broken('that number belongs to a known node');
    return peer;
  }

  named(id: Bytes): Peer | undefined {
    return this.at(this.numbers.find(id));
  }

  all(): Peer[] {
    return this.memberNumbers.map((number) => this.member(number));
  }

  where(passes: (record: NodeRecord) => boolean): Peer[] {
    return this.memberNumbers
      .filter((number) => passes(this.recordAt(number)))
      .map((number) => this.member(number));
  }

  replicasOf(master: Peer): Peer[] {
    return this.where((record) => record.masterNumber === master.number);
  }

  /** As `replicasOf`, for many masters at the cost of one. */
  replicaLookup(): (master: Peer) => Peer[] {
    const byMaster = new Map<number, Peer[]>();
    for (const peer of this.all()) {
      const { masterNumber } = peer.record;
      if (!byMaster.get(masterNumber)?.push(peer)) byMaster.set(masterNumber, [peer]);
    }
    return (master) => byMaster.get(master.number) ?? [];
  }

  /** The records as they are now, to keep: the next edit works on a copy. */
  shareRecords(): Records {
    this.unsharedRecords = undefined;
    return this.records;
  }

  snapshot(): TableView {
    return new TableView(
      this.memberNumbers,
      this.shareRecords(),
      this.flags.slice(),
      this.pings.copy(),
      this.pongs.copy(),
    );
  }

  /** For a node of which little is known. An id that it is not given is made up. */
  newRecord(address: Address, id = this.random.hex(ID_LENGTH)): NodeRecord {
    const { ip, port, tlsPort, busPort } = address;
    const shardId = this.random.hex(ID_LENGTH);
    return recordOf({ number: this.numbers.of(id), id, shardId, ip, port, tlsPort, busPort });
  }

  add(record: NodeRecord, flags: number, nowMs: number): Peer {
    this.reserve(record.number);
    const peer = this.fillRow(record, flags, nowMs);
    this.memberNumbers = this.memberNumbers.concat(record.number);
    return peer;
  }

  /** Fills an empty table. `members` lists the rows' numbers, and other tables may share that list. */
  load(
    members: readonly number[],
    rows: readonly { record: NodeRecord; flags: number }[],
    nowMs: number,
  ): void {
    assert(
      this.size === 0 && members.length === rows.length,
      'a table is loaded once, with a row for each member',
    );
    this.reserve(Math.max(...members));
    for (const { record, flags } of rows) this.fillRow(record, flags, nowMs);
    this.memberNumbers = members;
  }

  remove(peer: Peer): void {
    assert(!peer.outbound && !peer.inbound, 'a node is removed only after its links are closed');
    this.setMaster(peer, undefined);
    for (const replica of this.replicasOf(peer)) this.setMaster(replica, undefined);
    this.memberNumbers = this.memberNumbers.filter((number) => number !== peer.number);
    this.peers[peer.number] = undefined;
    this.flags[peer.number] = 0;
  }

  /** For `Peer.edit`, which keeps the record that this returns. */
  edit(peer: Peer, changes: RecordChanges): NodeRecord {
    assert(peer.record === this.records[this.rowOf(peer)], 'a record is edited only through its Peer');
    const record = recordOf({ ...peer.record, ...changes });
    this.store(record);
    return record;
  }

  mark(peer: Peer, flags: number, isSet: boolean): void {
    if (flags & DERIVED_FLAGS) broken('only the table sets HAS_SLOTS and PINGED');
    const row = this.rowOf(peer);
    this.flags[row] = isSet ? this.flags[row] | flags : this.flags[row] & ~flags;
  }

  setMaster(peer: Peer, master: Peer | undefined): void {
    const former = peer.master;
    peer.edit({ masterNumber: master?.number ?? NOBODY });
    if (former && this.replicasOf(former).length === 0) former.mark(WANTS_REPLICAS, false);
    master?.mark(WANTS_REPLICAS);
  }

  timeOf(peer: Peer, time: Time): number {
    return this.times[time * this.capacity + this.rowOf(peer)];
  }

  setTime(peer: Peer, time: Time, atMs: number): void {
    this.times[time * this.capacity + this.rowOf(peer)] = atMs;
  }

  /** 0 says that no ping is unanswered. */
  setPingSent(peer: Peer, atMs: number): void {
    const row = this.rowOf(peer);
    this.pings.set(row, atMs);
    this.flags[row] = atMs === 0 ? this.flags[row] & ~PINGED : this.flags[row] | PINGED;
  }

  setPong(peer: Peer, atMs: number): void {
    this.pongs.set(this.rowOf(peer), atMs);
  }

  /** When its unanswered ping was sent or, without one, when it last answered. */
  awaitedSinceMs(number: number): number {
    return (this.flags[number] & PINGED ? this.pings : this.pongs).msOf(number);
  }

  /** Gossip deals in whole seconds. This is the wall second that the four methods below count from. */
  get originS(): number {
    return this.pongs.originS;
  }

  pingSecond(number: number): number {
    return this.pings.secondOf(number);
  }

  pongSecond(number: number): number {
    return this.pongs.secondOf(number);
  }

  /**
   * Adds to `doubtful` the peers that have an unanswered ping, or no pong since `freshS`. Returns the oldest
   * pong of the others, or `nowS`. The loop is here because it runs over the whole table at most ticks.
   */
  sortByPong(numbers: readonly number[], freshS: number, nowS: number, doubtful: number[]): number {
    const { flags, pongs } = this;
    let oldestS = nowS;
    for (let index = 0; index < numbers.length; index++) {
      const number = numbers[index];
      const pongS = pongs.secondOf(number);
      if (!(flags[number] & PINGED) && pongS >= freshS) oldestS = Math.min(oldestS, pongS);
      else if (!(flags[number] & (MYSELF | HANDSHAKE))) doubtful.push(number);
    }
    return oldestS;
  }

  /** By number, as gossip names many nodes whose `Peer` need not be fetched from memory. */
  setPongSecond(number: number, second: number): void {
    if (this.flagsOf(number) === 0 && !this.at(number)) broken('gossip dates only the pong of a known node');
    this.pongs.setSecond(number, second);
  }

  /**
   * Changes nothing. In a large cluster the table has left the processor's cache since the node's last
   * turn, and a heartbeat reads it at random. Reading it here in order lets the misses overlap.
   */
  prefetch(senderNumber: number, willAnswer: boolean): void {
    const { flags, pings, pongs } = this;
    let allFlags = 0;
    let allSeconds = this.times[senderNumber] | pings.secondOf(senderNumber);
    const sender = this.peers[senderNumber];
    const record = this.records[senderNumber];
    for (let number = 0; number < flags.length; number += ROWS_PER_CACHE_LINE) {
      allFlags |= flags[number];
      allSeconds |= pongs.secondOf(number);
    }
    if (willAnswer && allFlags & PINGED) {
      for (let number = 0; number < flags.length; number += ROWS_PER_CACHE_LINE)
        allSeconds |= pings.secondOf(number);
    }
    this.prefetched = sender && record ? (allSeconds | sender.number | record.number) & 1 : 0;
  }

  private rowOf(peer: Peer): number {
    if (this.peers[peer.number] !== peer)
      broken('a node that has been removed is no longer changed or timed');
    return peer.number;
  }

  private fillRow(record: NodeRecord, flags: number, nowMs: number): Peer {
    const { number } = record;
    assert(number !== NOBODY && !this.peers[number], 'a node is added only while it is unknown');
    this.flags[number] = flags & ~DERIVED_FLAGS;
    this.pings.set(number, 0);
    this.pongs.set(number, 0);
    for (const time of ALL_TIMES) this.times[time * this.capacity + number] = time === Time.added ? nowMs : 0;
    this.store(record);
    return (this.peers[number] = new Peer(this, record));
  }

  private store(record: NodeRecord): void {
    this.records = this.unsharedRecords ??= this.records.slice();
    this.unsharedRecords[record.number] = record;
    if (record.slots.length > 0) this.flags[record.number] |= HAS_SLOTS;
    else this.flags[record.number] &= ~HAS_SLOTS;
  }

  /** Makes room for numbers up to this one. */
  private reserve(number: number): void {
    if (number < this.capacity) return;
    const capacity = Math.max(number + 1, this.capacity * 2);
    const { flags, times } = this;
    (this.flags = new Uint16Array(capacity)).set(flags);
    this.times = new Float64Array(capacity * ALL_TIMES.length);
    for (const time of ALL_TIMES)
      this.times.set(times.subarray(time * flags.length, (time + 1) * flags.length), time * capacity);
    this.pings = this.pings.copy(capacity);
    this.pongs = this.pongs.copy(capacity);
    const padding = new Array<undefined>(capacity - this.peers.length).fill(undefined);
    this.peers = [...this.peers, ...padding];
    this.records = this.unsharedRecords = [...this.records, ...padding];
  }
}
