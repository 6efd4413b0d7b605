import type { Bytes } from '../../sim/bytes.ts';
import { keyOf } from '../../clients/app/cache-aside.ts';
import type { World } from '../world/world.ts';

const GET = /^\*2\r\n\$3\r\nGET\r\n\$\d+\r\n(.*)\r\n$/;

/**
 * A scan's reads that are on their way to a server, which cannot tell them from a visitor's.
 * A read counts from when it is sent. One that a frozen server gets to late is then still the scan's, and
 * one that was never sent does not excuse a visitor's.
 */
export class ScanReads {
  /** By server, then by key. A caller who tries again sends a second read. */
  private readonly counts = new Map<string, Map<Bytes, number>>();

  constructor({ app, simulation }: World) {
    if (!app) return;
    const wanted = new Set<Bytes>();
    app.loadBalancer.arrived.on(({ id, isScan }) => isScan && wanted.add(keyOf(id)));
    app.loadBalancer.left.on(({ id, isScan }) => isScan && wanted.delete(keyOf(id)));
    simulation.network.sent.on(({ payload, from }) => {
      const key = wanted.size > 0 && typeof payload === 'string' ? GET.exec(payload)?.[1] : undefined;
      if (key === undefined || !wanted.has(key) || !from.peer) return;
      const { name } = from.peer.process;
      const byKey = this.counts.get(name) ?? new Map<Bytes, number>();
      this.counts.set(name, byKey.set(key, (byKey.get(key) ?? 0) + 1));
    });
    simulation.exited.on(({ name }) => this.counts.delete(name));
  }

  /** Whether the read of that key which has just reached that server is one of them. */
  take(server: string, key: Bytes): boolean {
    const byKey = this.counts.get(server);
    const count = byKey?.get(key) ?? 0;
    if (count > 1) byKey?.set(key, count - 1);
    else byKey?.delete(key);
    return count > 0;
  }
}
