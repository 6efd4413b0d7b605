import type { Bytes } from '../../../sim/bytes.ts';
import { Connection } from '../../protocol/connection.ts';
import type { Server } from '../../server/server.ts';

const MOST_CONNECTIONS = 64;
const IDLE_LIMIT_MS = 10_000;

export interface Target {
  readonly connection: Connection;
  /** The database that the connection is known to have selected. */
  dbIndex: number | undefined;
  usedMs: number;
  /** How its dial has gone. */
  state: 'unanswered' | 'refused' | 'accepted';
}

/** MIGRATE's connections, kept for a while: a reshard calls it thousands of times. */
export class Targets {
  private readonly byAddress = new Map<Bytes, Target>();

  constructor(private readonly server: Server) {
    server.hooks.cron.on(() => server.cron.isDue(1000) && this.closeIdle());
    server.info.add('Stats', () => ({ migrate_cached_sockets: this.byAddress.size }));
  }

  open(host: Bytes, port: number): Target {
    const { byAddress, server } = this;
    const address = `${host}:${port}`;
    let target = byAddress.get(address);
    if (!target) {
      const [oldest] = byAddress.values();
      if (byAddress.size === MOST_CONNECTIONS) this.close(oldest);
      const connection = new Connection(server.host, host, port, 'migrate', {
        onOpen: () => (fresh.state = 'accepted'),
        onClose: (reason) => {
          if (reason === 'refused') fresh.state = reason;
          this.close(fresh);
        },
      });
      const fresh: Target = { connection, dbIndex: undefined, usedMs: 0, state: 'unanswered' };
      byAddress.set(address, (target = fresh));
    }
    target.usedMs = server.nowMs;
    return target;
  }

  close(target: Target): void {
    target.connection.close();
    for (const [address, other] of this.byAddress) if (other === target) this.byAddress.delete(address);
  }

  private closeIdle(): void {
    for (const target of this.byAddress.values()) {
      if (this.server.nowMs - target.usedMs > IDLE_LIMIT_MS) this.close(target);
    }
  }
}
