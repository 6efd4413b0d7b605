import { once } from 'node:events';
import { createServer, type Server, type Socket } from 'node:net';
import { LOOPBACK } from '../../sim/addresses.ts';
import type { Endpoint } from '../../sim/endpoint.ts';
import type { Simulation } from '../../sim/simulation.ts';
import type { RedisNode } from '../../lab/world/redis-node.ts';
import type { Pacer } from './pacer.ts';

/** A real loopback port that leads to one simulated node. */
export class Bridge {
  private listener: Server | undefined;

  constructor(
    private readonly simulation: Simulation,
    private readonly pacer: Pacer,
    private readonly node: RedisNode,
  ) {}

  /** Rejects when the port is taken. */
  async open(): Promise<void> {
    if (this.listener) return;
    this.listener = createServer({ allowHalfOpen: true, noDelay: true }, (socket) => this.carry(socket));
    await once(this.listener.listen(this.node.port, LOOPBACK), 'listening');
  }

  /** New connections are refused. Open ones end as the simulation ends them. */
  close(): void {
    this.listener?.close();
    this.listener = undefined;
  }

  /** Each connection is a process of its own, so that a slow reader can be paused alone. */
  private carry(outer: Socket): void {
    const { simulation, pacer } = this;
    pacer.catchUp();
    const reader = simulation.spawn(simulation.outside, '(outside)');
    const inner = reader.connect<string>(LOOPBACK, this.node.port, 'client', {
      onData: (bytes) => outer.writable && !outer.write(bytes, 'latin1') && reader.sigstop(),
      onDrain: () => outer.resume(),
      onOpen: () => outer.resume(),
      onClose: () => outer.destroySoon(),
    });
    const onEvent = (event: string, listener: (chunk: Buffer) => void): Socket =>
      outer.on(event, (chunk: Buffer) => {
        pacer.catchUp();
        listener(chunk);
      });
    onEvent('data', (chunk) => {
      inner.send(chunk.toString('latin1'));
      if (inner.roomBytes <= 0) outer.pause();
    }).pause();
    onEvent('drain', () => reader.sigcont());
    // A client that only closed its sending side still gets its replies.
    onEvent('end', () => (inner.isOpen ? (inner as unknown as Endpoint).signal('closed') : outer.destroy()));
    onEvent('close', () => reader.sigkill());
    outer.on('error', () => outer.destroy());
  }
}
