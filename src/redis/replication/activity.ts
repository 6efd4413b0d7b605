import type { Bytes } from '../../sim/bytes.ts';
import type { Socket } from '../../sim/host.ts';
import { Signal } from '../../sim/signal.ts';
import type { Server } from '../server/server.ts';

export type SyncKind = 'full' | 'partial';

/** Why a replica cannot carry on from where it stopped. */
export type FullSyncReason = 'firstSync' | 'otherHistory' | 'outOfBacklog';

/** A master's answer to a replica that has asked to sync. */
export interface SyncDecision {
  socket: Socket;
  /** The last byte that the replica says it has. */
  offset: number;
  /** Undefined for a partial sync. */
  reason: FullSyncReason | undefined;
}

class Counters {
  fullSyncs = 0;
  partialSyncsAccepted = 0;
  partialSyncsRefused = 0;
  unexpectedErrors = 0;
}

/** What both sides of replication report as they work. */
export class Activity {
  /** Anything but an offset has changed. */
  readonly changed = new Signal();
  /** Just before the master acts on it. */
  readonly syncDecided = new Signal<SyncDecision>();
  /** A master has added that command to its stream, which now ends at that offset. */
  readonly streamed = new Signal<Bytes, number>();
  counters = new Counters();

  constructor(server: Server) {
    server.hooks.statsReset.on(() => (this.counters = new Counters()));
  }
}
