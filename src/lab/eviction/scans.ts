import type { Bytes } from '../../sim/bytes.ts';
import type { Endpoint } from '../../sim/endpoint.ts';
import { keyOf } from '../../clients/app/cache-aside.ts';
import type { World } from '../world/world.ts';

const GET = /^\*2\r\n\$3\r\nGET\r\n\$\d+\r\n(.*)\r\n$/;

/**
 * A scan's reads that are on their way to a server, which cannot tell them from a visitor's.
 * A read is marked on its connection when it is sent. One that a frozen server gets to late is then
 * still the scan's, and one that never arrives does not excuse a visitor's.
 */
export class ScanReads {
  /** By the server's end. A connection of the pool carries one command at a time. */
  private readonly keyByConnection = new WeakMap<object, Bytes>();

  constructor(private readonly world: World) {
    const { app, simulation } = world;
    if (!app) return;
    const wanted = new Set<Bytes>();
    app.loadBalancer.arrived.on(({ id, isScan }) => isScan && wanted.add(keyOf(id)));
    app.loadBalancer.left.on(({ id, isScan }) => isScan && wanted.delete(keyOf(id)));
    simulation.network.sent.on(({ payload, from }) => {
      const key = wanted.size > 0 && typeof payload === 'string' ? GET.exec(payload)?.[1] : undefined;
      if (key !== undefined && wanted.has(key) && from.peer) this.keyByConnection.set(from.peer, key);
    });
  }

  /** Whether the read of that key which has just arrived on that socket is one of them. */
  take(socket: object | undefined, key: Bytes): boolean {
    if (!socket) return false;
    const sender = (socket as Endpoint).peer?.process.name ?? '';
    if (this.world.loads.get(sender)?.options.scan) return true;
    return this.keyByConnection.get(socket) === key && this.keyByConnection.delete(socket);
  }
}
