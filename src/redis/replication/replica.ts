import type { Bytes } from '../../sim/bytes.ts';
import type { Contents } from '../persistence/rdb/write-snapshot.ts';
import type { Client } from '../server/client.ts';
import type { ClientLink } from '../server/client-link.ts';
import { Cost } from '../server/cost.ts';
import { secondsSince } from '../server/seconds.ts';
import type { SyncKind } from './activity.ts';

/**
 * `introduced` has not asked to sync, `queued` waits for a snapshot to start, `snapshotting` for it
 * to end, and `sending` is being sent the finished file.
 */
export type ReplicaState = 'introduced' | 'queued' | 'snapshotting' | 'sending' | 'online';

const STATE_NAMES: Record<ReplicaState, string> = {
  introduced: '',
  queued: 'wait_bgsave',
  snapshotting: 'wait_bgsave',
  sending: 'send_bulk',
  online: 'online',
};

/** A master's record of one replica: what it has said of itself, and how far it has got. */
export class Replica {
  state: ReplicaState = 'introduced';
  announcedIp: Bytes | undefined;
  port = 0;
  /** It can take a snapshot whose size is not known beforehand. */
  takesEofMark = false;
  /** It can be told of a new id in a partial resync. */
  takesNewId = false;
  /** It came by SYNC, so it knows no offsets and never acknowledges. */
  isLegacy = false;
  wantsOnlySnapshot = false;
  content: Contents = 'all';

  syncKind: SyncKind = 'full';
  /** The offset that its snapshot stands for. */
  snapshotOffset = 0;
  snapshotSentBytes = 0;
  /** Since when it has taken none of a diskless snapshot that is ready for it. */
  stalledSinceMs: number | undefined;
  acknowledgedOffset = 0;
  /** How much of the stream it says is safe in its AOF. */
  durableOffset = 0;
  acknowledgedAtMs = 0;
  readonly link: ClientLink;

  constructor(readonly client: Client) {
    this.link = client.link as ClientLink;
  }

  get ip(): Bytes {
    return this.announcedIp ?? this.link.socket.remoteIp;
  }

  /** As the log has it. */
  get name(): string {
    const host = this.ip.includes(':') ? `[${this.ip}]` : this.ip;
    return `${host}:${this.port || '<unknown-replica-port>'}`;
  }

  /** As INFO has it. */
  get stateName(): string {
    return STATE_NAMES[this.state];
  }

  get lagSeconds(): number {
    return this.state === 'online' ? secondsSince(this.client.server, this.acknowledgedAtMs) : 0;
  }

  /** Until its snapshot starts, writes will reach it as part of that. */
  get takesStream(): boolean {
    return this.state !== 'queued' && !this.wantsOnlySnapshot;
  }

  /** Writes past the output buffer, where the stream may be waiting. */
  sendDirectly(bytes: Bytes): void {
    this.client.work(Cost.write + bytes.length * Cost.byte);
    this.link.socket.send(bytes);
  }

  sendSnapshot(bytes: Bytes): void {
    this.sendDirectly(bytes);
    this.snapshotSentBytes += bytes.length;
    this.client.server.stats.countOutput(bytes.length, true);
  }

  /** Lets go the writes that were held while its snapshot travelled. */
  releaseStream(): void {
    this.link.output.isHeld = false;
    this.client.server.clients.writeLater(this.link);
  }

  noteSignOfLife(): void {
    this.acknowledgedAtMs = this.client.server.host.wallMs();
  }
}
