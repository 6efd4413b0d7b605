import type { Bytes } from '../../../sim/bytes.ts';
import type { Random } from '../../../sim/random.ts';
import { HAS_SLOTS, PINGED, WANTS_REPLICAS } from './flags.ts';
import { Peer } from './peer.ts';
import { type Address, NOBODY, type NodeNumbers, type NodeRecord, recordOf, ID_LENGTH } from './record.ts';
import { WallTimes } from './wall-times.ts';

const ROWS_PER_LINE = 16;
const TIMES = ['heardMs', 'addedMs', 'dialledMs', 'acceptedMs'] as const;

/** The table at one instant, as far as CLUSTER NODES and nodes.conf show it. */
export type TableView = Pick<NodeTable, 'members' | 'records' | 'flags' | 'pings' | 'pongs'>;

/**
 * Every node that this one knows, in columns indexed by node number. A cluster of a thousand has a
 * million rows in all, so what gossip and the tick read sits in typed arrays. Times are wall times.
 */
export class NodeTable {
  /** Their numbers, in the order that they became known. */
  members: readonly number[] = [];
  records: readonly NodeRecord[] = [];
  flags = new Uint16Array(0);
  /** When its unanswered ping was sent, if it has one. */
  pings: WallTimes;
  pongs: WallTimes;
  /** Its last message of any kind. */
  heardMs = new Float64Array(0);
  addedMs = new Float64Array(0);
  dialledMs = new Float64Array(0);
  acceptedMs = new Float64Array(0);
  private peers: (Peer | undefined)[] = [];
  private areRecordsLent = false;
  /** Only there so that the reads of `prefetch` are not optimised away. */
  protected prefetched = 0;

  constructor(
    readonly numbers: NodeNumbers,
    private readonly random: Random,
    nowMs: number,
  ) {
    this.pongs = new WallTimes(Math.floor(nowMs / 1000));
    this.pings = this.pongs.copy();
  }

  get size(): number {
    return this.members.length;
  }

  at(number: number): Peer | undefined {
    return number < this.peers.length ? this.peers[number] : undefined;
  }

  named(id: Bytes): Peer | undefined {
    return this.at(this.numbers.find(id));
  }

  all(): Peer[] {
    return this.members.map((number) => this.peers[number] as Peer);
  }

  where(passes: (record: NodeRecord) => boolean): Peer[] {
    const { records, peers } = this;
    return this.members.filter((number) => passes(records[number])).map((number) => peers[number] as Peer);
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
  lendRecords(): readonly NodeRecord[] {
    this.areRecordsLent = true;
    return this.records;
  }

  snapshot(): TableView {
    return {
      members: this.members,
      records: this.lendRecords(),
      flags: this.flags.slice(),
      pings: this.pings.copy(),
      pongs: this.pongs.copy(),
    };
  }

  /** For a node of which little is known. An id that it is not given is made up. */
  newRecord(address: Address, id = this.random.hex(ID_LENGTH)): NodeRecord {
    const { ip, port, tlsPort, busPort } = address;
    const shardId = this.random.hex(ID_LENGTH);
    return recordOf({ number: this.numbers.of(id), id, shardId, ip, port, tlsPort, busPort });
  }

  add(record: NodeRecord, flags: number, nowMs: number): Peer {
    this.members = this.members.concat(record.number);
    this.reserve(record.number);
    return this.fillRow(record, flags, nowMs);
  }

  /** Sets the list of members, which other tables may share. Each new one then needs its row filled. */
  admit(members: readonly number[]): void {
    this.members = members;
    this.reserve(Math.max(...members));
  }

  fillRow(record: NodeRecord, flags: number, nowMs: number): Peer {
    const { number } = record;
    this.flags[number] = flags;
    this.heardMs[number] = 0;
    this.pings.set(number, 0);
    this.pongs.set(number, 0);
    this.addedMs[number] = nowMs;
    this.store(record);
    return (this.peers[number] = new Peer(this, number));
  }

  store(record: NodeRecord): void {
    if (this.areRecordsLent) this.records = this.records.slice();
    this.areRecordsLent = false;
    (this.records as NodeRecord[])[record.number] = record;
    if (record.slots.length > 0) this.flags[record.number] |= HAS_SLOTS;
    else this.flags[record.number] &= ~HAS_SLOTS;
  }

  remove(peer: Peer): void {
    this.setMaster(peer, undefined);
    for (const replica of this.replicasOf(peer)) this.setMaster(replica, undefined);
    this.members = this.members.filter((number) => number !== peer.number);
    this.peers[peer.number] = undefined;
    this.flags[peer.number] = 0;
  }

  setMaster(peer: Peer, master: Peer | undefined): void {
    const former = peer.master;
    peer.edit({ masterNumber: master?.number ?? NOBODY });
    if (former && this.replicasOf(former).length === 0) former.mark(WANTS_REPLICAS, false);
    master?.mark(WANTS_REPLICAS);
  }

  setPingSent(number: number, atMs: number): void {
    this.pings.set(number, atMs);
    this.flags[number] = atMs === 0 ? this.flags[number] & ~PINGED : this.flags[number] | PINGED;
  }

  /** When its unanswered ping was sent or, without one, when it last answered. */
  awaitedSinceMs(number: number): number {
    return (this.flags[number] & PINGED ? this.pings : this.pongs).msOf(number);
  }

  /**
   * Changes nothing. In a large cluster the table has left the processor's cache since the node's last
   * turn, and a heartbeat reads it at random. Reading it here in order lets the misses overlap.
   */
  prefetch(senderNumber: number, willAnswer: boolean): void {
    const { flags } = this;
    const pongsS = this.pongs.seconds;
    let allFlags = 0;
    let allSeconds = this.heardMs[senderNumber] | this.pings.seconds[senderNumber];
    const sender = this.peers[senderNumber];
    const record = this.records[senderNumber];
    for (let number = 0; number < flags.length; number += ROWS_PER_LINE) {
      allFlags |= flags[number];
      allSeconds |= pongsS[number];
    }
    if (willAnswer && allFlags & PINGED) {
      const pingsS = this.pings.seconds;
      for (let number = 0; number < pingsS.length; number += ROWS_PER_LINE) allSeconds |= pingsS[number];
    }
    this.prefetched = sender ? (allSeconds | sender.number | record.number) & 1 : 0;
  }

  /** Makes room for numbers up to this one. */
  private reserve(number: number): void {
    if (number < this.flags.length) return;
    const capacity = Math.max(number + 1, this.flags.length * 2);
    const flags = new Uint16Array(capacity);
    flags.set(this.flags);
    this.flags = flags;
    this.pings = this.pings.copy(capacity);
    this.pongs = this.pongs.copy(capacity);
    for (const name of TIMES) {
      const column = new Float64Array(capacity);
      column.set(this[name]);
      this[name] = column;
    }
    const padding = new Array<undefined>(capacity - this.peers.length).fill(undefined);
    this.peers = [...this.peers, ...padding];
    this.records = [...this.records, ...padding] as NodeRecord[];
  }
}
