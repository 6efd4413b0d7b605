import type { Bytes } from '../../../sim/bytes.ts';
import type { Message, Socket } from '../../../sim/host.ts';
import type { Cluster } from '../cluster.ts';
import type { BusMessageType } from '../inspect-types.ts';
import { GOSSIPED_FLAGS, MASTER } from '../nodes/flags.ts';
import type { NodeRecord } from '../nodes/record.ts';
import type { Slots } from '../slots/ranges.ts';

/** By their codes on the wire, which is the order of CLUSTER INFO. Code 9 is for modules. */
export const MESSAGE_CODES: Readonly<Record<BusMessageType, number>> = {
  ping: 0,
  pong: 1,
  meet: 2,
  fail: 3,
  publish: 4,
  'auth-req': 5,
  'auth-ack': 6,
  update: 7,
  mfstart: 8,
  publishshard: 10,
};

const HEADER_BYTES = 2256;
const GOSSIP_ENTRY_BYTES = 104;
const SHARD_ID_BYTES = 48;
const FORGOTTEN_NODE_BYTES = 56;
const FAIL_BYTES = 40;
const UPDATE_BYTES = 2096;
const PUBLISH_LENGTHS_BYTES = 8;

/** A class, because V8 may move all objects of a busy literal to its old generation, entries and all. */
export class Heartbeat {
  constructor(
    readonly type: 'ping' | 'pong' | 'meet',
    readonly sentS: number,
    readonly entryCount: number,
    /** Packed, as in entries.ts. */
    readonly entries: string,
    /** The ids and addresses that the entries refer to. */
    readonly records: readonly NodeRecord[],
    readonly forgotten: readonly { id: Bytes; ttlS: number }[],
  ) {}
}

export type Body =
  | Heartbeat
  | { readonly type: 'fail'; readonly subject: NodeRecord }
  | { readonly type: 'update'; readonly subject: NodeRecord; readonly slots: Slots }
  | { readonly type: 'publish' | 'publishshard'; readonly channel: Bytes; readonly message: Bytes }
  /** A manual failover asks for votes although the master is up. */
  | { readonly type: 'auth-req'; readonly isForced: boolean }
  | { readonly type: 'auth-ack' | 'mfstart' };

export type BusSocket = Socket<BusMessage>;

/** Every message starts with the same header: how its sender stood when it was written. */
export class BusMessage implements Message {
  readonly type: BusMessageType;
  readonly sizeBytes: number;
  /** Read for its id, ports, names, shard and master. */
  readonly sender: NodeRecord;
  /** Whose slots and config epoch it speaks for: a replica's master, or else the sender. */
  readonly holder: NodeRecord;
  readonly flags: number;
  /** Empty unless `cluster-announce-ip` is set; the receiver then goes by the connection. */
  readonly announcedIp: Bytes;
  readonly currentEpoch: number;
  readonly offset: number;
  readonly isClusterOk: boolean;
  /** A master that has stopped taking writes for a manual failover, so that its offset is final. */
  readonly isPaused: boolean;

  constructor(
    cluster: Cluster,
    readonly body: Body,
  ) {
    const { myself } = cluster;
    this.type = body.type;
    this.sender = myself.record;
    this.holder = (myself.master ?? myself).record;
    this.flags = myself.flags & GOSSIPED_FLAGS;
    this.announcedIp = cluster.announcedIp;
    this.currentEpoch = cluster.currentEpoch;
    this.offset = cluster.replicationOffset;
    this.isClusterOk = cluster.health.isOk;
    this.isPaused = cluster.manual.isUnderWay && myself.has(MASTER);
    this.sizeBytes = HEADER_BYTES + sizeOf(body, this.sender);
  }
}

function sizeOf(body: Body, { hostname, humanName }: NodeRecord): number {
  if (body instanceof Heartbeat) {
    const extensionBytes =
      nameBytes(hostname) + nameBytes(humanName) + body.forgotten.length * FORGOTTEN_NODE_BYTES;
    return body.entryCount * GOSSIP_ENTRY_BYTES + SHARD_ID_BYTES + extensionBytes;
  }
  if ('channel' in body) return PUBLISH_LENGTHS_BYTES + body.channel.length + body.message.length;
  return body.type === 'fail' ? FAIL_BYTES : body.type === 'update' ? UPDATE_BYTES : 0;
}

/** An 8-byte heading, then the text and its closing zero, padded to 8. */
function nameBytes(name: Bytes): number {
  return name === '' ? 0 : 8 + ((name.length + 8) & ~7);
}
