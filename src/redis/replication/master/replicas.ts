import type { Bytes } from '../../../sim/bytes.ts';
import { Signal } from '../../../sim/signal.ts';
import type { Contents } from '../../persistence/rdb/write-snapshot.ts';
import type { ClientLink } from '../../server/client-link.ts';
import type { Client } from '../../server/client.ts';
import { Cost } from '../../server/cost.ts';
import { secondsSince } from '../../server/seconds.ts';
import type { Server } from '../../server/server.ts';
import { Activity, type SyncKind } from '../activity.ts';
import { hasTimedOut } from '../settings.ts';

/**
 * `introduced` has not asked to sync, `queued` waits for a snapshot to start, `snapshotting` for it
 * to end, and `sending` is being sent the finished file. When the snapshot goes by a second connection,
 * the first is `paired` until that starts, and then `overlapping`: it gets the writes meanwhile.
 */
export type ReplicaState =
  'introduced' | 'queued' | 'snapshotting' | 'sending' | 'paired' | 'overlapping' | 'online';

const STATE_NAMES: Record<Exclude<ReplicaState, 'overlapping'>, string> = {
  introduced: '',
  queued: 'wait_bgsave',
  snapshotting: 'wait_bgsave',
  sending: 'send_bulk',
  paired: 'wait_bgsave',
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
  /** It can take its snapshot over a second connection, in this master's way. */
  takesChannel = false;
  /** This is such a second connection. */
  isChannel = false;
  /** In Redis's protocol, the second connection says which first connection it belongs to. This is that one. */
  main: Replica | undefined;
  /** In Valkey's protocol, the first connection gives the second one's client id, to claim its reservation. */
  reservationId: number | undefined;
  /** In a cluster, if it has said. */
  nodeId: Bytes | undefined;
  wantsOnlySnapshot = false;
  content: Contents = 'all';
  /** Only Valkey says which it is, and only Valkey asks. */
  version: Bytes | undefined;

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

  /** The format of the snapshot that it is to get. */
  get rdbVersion(): number {
    const { rules, rdbVersion } = this.client.server.profile;
    return rules.rdb.versionForReplica?.(this.version) ?? rdbVersion;
  }

  /** The master's own RDB file is of no use to it. */
  get needsOwnSnapshot(): boolean {
    return (
      this.isChannel || this.content !== 'all' || this.rdbVersion !== this.client.server.profile.rdbVersion
    );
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
    if (this.state !== 'overlapping') return STATE_NAMES[this.state];
    return this.client.server.profile.rules.sync.channels?.overlappingName ?? '';
  }

  get lagSeconds(): number {
    return this.state === 'online' ? secondsSince(this.client.server, this.acknowledgedAtMs) : 0;
  }

  /** Until its snapshot starts, writes will reach it as part of that. */
  get takesStream(): boolean {
    return this.state !== 'queued' && this.state !== 'paired' && !this.wantsOnlySnapshot;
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

/** The replicas attached to this server. */
export class Replicas {
  /** Oldest first. It is replaced and never edited, so a loop over it may close some. */
  all: readonly Replica[] = [];
  readonly lost = new Signal<Replica>();
  /** Since when it has had none, which is what `repl-backlog-ttl` counts from. */
  aloneSinceMs: number;
  /** By the client id of a second connection: the backlog keeps all after that offset until the first asks for it. */
  readonly reservations = new Map<number, { offset: number; untilMs: number }>();
  private readonly byClient = new Map<Client, Replica>();
  private readonly activity: Activity;

  constructor(private readonly server: Server) {
    this.activity = server.part(Activity);
    this.aloneSinceMs = server.startedMs;
    server.hooks.clientClosed.on((client) => this.forget(client));
  }

  /** Any connection may describe itself before it asks to sync. */
  recordOf(client: Client): Replica {
    let replica = this.byClient.get(client);
    if (!replica) this.byClient.set(client, (replica = new Replica(client)));
    return replica;
  }

  inState(state: ReplicaState): Replica[] {
    return this.all.filter((replica) => replica.state === state);
  }

  attach(replica: Replica, state: 'queued' | 'paired' | 'overlapping' | 'online'): void {
    replica.client.kind = 'replica';
    replica.link.output.isHeld = state === 'queued' || state === 'paired';
    // Blank lines count too: they are all that a replica sends while it loads.
    replica.link.onInput = () => replica.noteSignOfLife();
    this.all = [...this.all, replica];
    this.move(replica, state);
  }

  /** Makes it an ordinary client again. */
  detach(replica: Replica): void {
    replica.client.kind = 'normal';
    replica.link.onInput = undefined;
    replica.releaseStream();
    this.remove(replica);
  }

  move(replica: Replica, state: ReplicaState): void {
    replica.state = state;
    if (state === 'online') replica.noteSignOfLife();
    this.activity.changed.emit();
  }

  disconnectAll(): void {
    for (const { client } of this.all) client.close();
  }

  dropSilent(): void {
    const { server } = this;
    for (const replica of this.all) {
      const isOnline = replica.state === 'online';
      const heardMs = isOnline && !replica.isLegacy ? replica.acknowledgedAtMs : replica.stalledSinceMs;
      if (heardMs === undefined || !hasTimedOut(server, heardMs)) continue;
      server.warn(
        `Disconnecting timedout replica (${isOnline ? 'streaming' : 'full'} sync): ${replica.name}`,
      );
      replica.client.close();
    }
  }

  private forget(client: Client): void {
    const replica = this.byClient.get(client);
    if (!replica) return;
    this.byClient.delete(client);
    if (client.kind !== 'replica') return;
    const channels = replica.isChannel ? this.server.profile.rules.sync.channels : undefined;
    this.server.log(channels?.lossLine(replica) ?? `Connection with replica ${replica.name} lost.`);
    this.remove(replica);
    this.lost.emit(replica);
  }

  private remove(replica: Replica): void {
    this.all = this.all.filter((other) => other !== replica);
    if (this.all.length === 0) this.aloneSinceMs = this.server.host.wallMs();
    this.activity.changed.emit();
  }
}
