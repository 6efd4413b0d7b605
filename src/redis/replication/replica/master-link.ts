import type { Bytes } from '../../../sim/bytes.ts';
import type { Socket } from '../../../sim/host.ts';
import { Aof } from '../../persistence/aof/aof.ts';
import { encodeCommand } from '../../protocol/encode.ts';
import type { ClientLink } from '../../server/client-link.ts';
import type { Client } from '../../server/client.ts';
import type { Server } from '../../server/server.ts';
import { History } from '../stream/history.ts';
import { Stream } from '../stream/stream.ts';

export interface MasterLinkEvents {
  onApplied(): void;
  onClosed(): void;
}

/**
 * A replica's open link to its master: a client like any other, whose bytes also go on, exactly as
 * they came, to the backlog and to the replica's own replicas.
 */
export class MasterLink {
  readonly client: Client;
  /** It came by SYNC, which names no offset to acknowledge. */
  isLegacy = false;
  private readonly link: ClientLink;
  private readonly history: History;
  private readonly stream: Stream;
  /** Received, and not yet part of a finished command or transaction. */
  private unapplied: Bytes = '';
  private readonly stopListening: (() => void)[];

  constructor(
    private readonly server: Server,
    socket: Socket,
    dbIndex: number,
    private readonly events: MasterLinkEvents,
  ) {
    this.history = server.part(History);
    this.stream = server.part(Stream);
    this.client = server.clients.adopt(socket, 'master');
    this.client.db = server.databases[dbIndex] ?? this.client.db;
    this.link = this.client.link as ClientLink;
    this.link.onInput = (bytes) => (this.unapplied += bytes);
    this.stopListening = [
      server.hooks.commandDone.on((client) => client === this.client && this.relay()),
      server.hooks.clientClosed.on((client) => client === this.client && this.end()),
    ];
  }

  get readOffset(): number {
    return this.history.offset + this.unapplied.length;
  }

  /** Takes the start of the stream, which arrived together with the end of the sync. */
  start(firstBytes: Bytes): void {
    if (firstBytes !== '') this.link.onData(firstBytes);
  }

  acknowledge(): undefined {
    const { fsyncedOffset } = this.server.part(Aof);
    const durability = fsyncedOffset === -1 ? [] : ['FACK', String(fsyncedOffset)];
    this.link.write(encodeCommand(['REPLCONF', 'ACK', String(this.history.offset), ...durability]));
  }

  /** Half a transaction does not count: if the link breaks, the replica asks for all of it again. */
  private relay(): void {
    if (this.client.transaction) return;
    const appliedBytes = this.unapplied.length - this.link.parser.waitingBytes;
    this.stream.append(this.unapplied.slice(0, appliedBytes));
    this.unapplied = this.unapplied.slice(appliedBytes);
    this.events.onApplied();
  }

  private end(): void {
    for (const stop of this.stopListening) stop();
    this.events.onClosed();
  }
}
