import { Signal } from '../../sim/signal.ts';
import type { MasterAddress } from '../config/compound-kinds.ts';
import type { Server } from '../server/server.ts';

/** The words that ROLE uses for a replica's link. */
export type LinkState = 'none' | 'connect' | 'connecting' | 'handshake' | 'sync' | 'connected';

/** A server's place in replication: what the rest of the engine may ask and order. */
export class Replication {
  /** Anything but an offset has changed. */
  readonly changed = new Signal();
  /** A command from the master has been applied, so `appliedOffset` has moved. */
  readonly applied = new Signal();
  /** Cluster sets this during a manual failover, when a ping would move the offset. */
  arePingsHeld = false;
  /** `master_repl_offset`. */
  readonly offset: number = 0;
  /** How much of its master's stream a replica has applied; 0 when it has none. */
  readonly appliedOffset: number = 0;
  readonly linkState: LinkState = 'none';
  readonly replicaCount: number = 0;

  constructor(private readonly server: Server) {}

  get master(): MasterAddress | undefined {
    return this.server.config.values.replicaof;
  }

  /** Since the master was last heard, or since the link went down. Infinity if it has never been up. */
  get dataAgeMs(): number {
    return Infinity;
  }

  /** Becomes that server's replica, and dials it at once. */
  follow(master: MasterAddress): void {
    this.server.config.set('replicaof', master);
    this.server.isReplica = true;
    this.server.hooks.roleChanged.emit();
  }

  /** Becomes a master, keeping its data and its history. */
  promote(): void {
    if (!this.master) return;
    this.server.config.set('replicaof', undefined);
    this.server.isReplica = false;
    this.server.hooks.roleChanged.emit();
  }
}
