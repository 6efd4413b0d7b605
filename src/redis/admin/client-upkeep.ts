import { secondsSince } from '../server/seconds.ts';
import type { Client } from '../server/client.ts';
import type { Server } from '../server/server.ts';
import { buffersOf } from './client-buffers.ts';
import { describeClient } from './client-description.ts';

const LOWEST_LIMIT_BYTES = 128 * 1024;
/** `client_recent_max_…` look back over this many sweeps. */
const RECENT_SWEEPS = 8;

/** Watches over connections: idle ones, slow readers, and the memory that they hold together. */
export class ClientUpkeep {
  private readonly bytesByClient = new Map<Client, number>();
  private totalBytes = 0;
  private evictedCount = 0;
  private readonly recentInputBytes = new Array<number>(RECENT_SWEEPS).fill(0);
  private readonly recentOutputBytes = new Array<number>(RECENT_SWEEPS).fill(0);
  private slot = 0;

  constructor(private readonly server: Server) {
    const { hooks, cron, config } = server;
    hooks.cron.on(() => {
      if (config.values.timeout > 0) this.closeIdle();
      if (cron.isDue(1000)) this.sweep();
    });
    hooks.buffersResized.on((client) => {
      this.weigh(client);
      this.evict();
    });
    hooks.clientAccepted.on((client) => this.weigh(client));
    hooks.clientClosed.on((client) => this.forget(client));
    hooks.statsReset.on(() => (this.evictedCount = 0));
    config.onChange('maxmemory-clients', () => this.sweep());
    server.memory.track('clientsNormal', () => this.totalBytes);
    server.info.add('Stats', () => ({ evicted_clients: this.evictedCount }));
    server.info.add('Clients', () => ({
      client_recent_max_input_buffer: Math.max(...this.recentInputBytes),
      client_recent_max_output_buffer: Math.max(...this.recentOutputBytes),
    }));
  }

  private closeIdle(): void {
    const { server } = this;
    for (const client of server.clients.all.values()) {
      if (client.kind !== 'normal' || client.isMonitor || client.wait || client.subscriptionCount > 0)
        continue;
      if (secondsSince(server, client.lastActiveMs) <= server.config.values.timeout) continue;
      server.log('Closing idle client', 'verbose');
      client.close();
    }
  }

  private sweep(): void {
    this.slot = (this.slot + 1) % RECENT_SWEEPS;
    this.recentInputBytes[this.slot] = this.recentOutputBytes[this.slot] = 0;
    for (const client of this.server.clients.all.values()) {
      this.weigh(client);
      // The soft limit runs out by time alone, with nothing more written.
      if (client.link?.output.sizeBytes && !client.link.isClosing) client.link.enforceOutputLimit();
    }
    this.evict();
  }

  private weigh(client: Client): void {
    const { queryBytes, queryRoomBytes, overflowBytes, totalBytes } = buffersOf(client);
    const { slot, recentInputBytes, recentOutputBytes } = this;
    recentInputBytes[slot] = Math.max(recentInputBytes[slot], queryBytes + queryRoomBytes);
    recentOutputBytes[slot] = Math.max(recentOutputBytes[slot], overflowBytes);
    // Replication counts its own links.
    if (client.kind === 'replica' || client.isClosed || client.link?.isClosing) return this.forget(client);
    this.totalBytes += totalBytes - (this.bytesByClient.get(client) ?? 0);
    this.bytesByClient.set(client, totalBytes);
  }

  private forget(client: Client): void {
    this.totalBytes -= this.bytesByClient.get(client) ?? 0;
    this.bytesByClient.delete(client);
  }

  /** `maxmemory-clients`: the largest go first. */
  private evict(): void {
    const { server } = this;
    const { 'maxmemory-clients': setting, maxmemory } = server.config.values;
    const wantedBytes = setting < 0 ? (maxmemory * -setting) / 100 : setting;
    const limitBytes = Math.max(wantedBytes, LOWEST_LIMIT_BYTES);
    if (wantedBytes === 0 || this.totalBytes < limitBytes) return;
    for (const [client] of [...this.bytesByClient].sort(([, a], [, b]) => b - a)) {
      if (this.totalBytes < limitBytes) return;
      if (client.isNoEvict || client.kind !== 'normal') continue;
      server.log(`Evicting client: ${describeClient(client)}`);
      this.evictedCount++;
      this.forget(client);
      server.clients.closeLater(client);
    }
  }
}
