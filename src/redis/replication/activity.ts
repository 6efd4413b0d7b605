import { Signal } from '../../sim/signal.ts';
import type { Server } from '../server/server.ts';

export type SyncKind = 'full' | 'partial';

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
  counters = new Counters();

  constructor(server: Server) {
    server.hooks.statsReset.on(() => (this.counters = new Counters()));
  }
}
