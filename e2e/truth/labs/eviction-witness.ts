import type { Run } from '../../../src/lab/run.ts';
import { Wire, type WireCommand } from './wire.ts';

interface Read {
  atMs: number;
  key: string;
  isHit: boolean;
  isScan: boolean;
  /** How many other keys have been read since this one last was. Infinity for its first read since the server was empty. */
  distance: number;
}

/** What one server has been seen to do on the wire. It reads none of the lab's records. */
export class EvictionWitness {
  readonly reads: Read[] = [];
  /** When each key was read or written, since the server last started or was flushed. */
  readonly usesMs = new Map<string, number[]>();
  readonly writtenMs = new Map<string, number>();
  /** The policies that its present process has been set to, in order. */
  policies: string[];
  /** Every connection that has been made to it. Each has buffers, which take room from the keys. */
  readonly connections = new Set<object>();
  /** Keys by their last read, the latest last. */
  private readOrder: string[] = [];

  constructor(
    run: Run,
    readonly node: string,
    firstPolicy: string,
  ) {
    const { world } = run;
    this.policies = [firstPolicy];
    const wire = new Wire(run, (name) => name === node);
    const scanning = new Set<string>();
    const scanReads = new WeakSet<WireCommand>();
    world.app?.loadBalancer.arrived.on(
      ({ id, stream }) => stream === 'crawler' && scanning.add(`item:${id}`),
    );
    world.app?.loadBalancer.left.on(
      ({ id, stream }) => stream === 'crawler' && scanning.delete(`item:${id}`),
    );
    wire.sent.on(
      (command) => command.args[0] === 'GET' && scanning.has(command.args[1]) && scanReads.add(command),
    );
    wire.answered.on((command, reply, atMs) => {
      this.connections.add(command.client);
      const [name, key, ...rest] = command.args;
      if (typeof reply === 'object' && reply !== null && 'error' in reply) return;
      if (name === 'GET')
        this.noteRead({
          atMs,
          key,
          isHit: reply !== null,
          isScan: scanReads.has(command) || command.client.process.name === 'crawler',
        });
      if (name === 'SET') this.writtenMs.set(key, atMs);
      if (name === 'SET' || (name === 'GET' && reply !== null))
        this.usesMs.set(key, [...(this.usesMs.get(key) ?? []), atMs]);
      if (name === 'FLUSHALL') this.empty();
      if (name !== 'CONFIG' || key !== 'SET') return;
      if (rest[0] === 'maxmemory-policy') this.policies.push(rest[1]);
    });
    world.simulation.exited.on(({ name }) => {
      if (name !== node) return;
      this.empty();
      this.policies = [firstPolicy];
    });
  }

  /** The last use before that time. */
  lastUseMs(key: string, beforeMs: number): number | undefined {
    return this.usesMs.get(key)?.findLast((ms) => ms < beforeMs);
  }

  private noteRead(read: Omit<Read, 'distance'>): void {
    const place = this.readOrder.lastIndexOf(read.key);
    this.reads.push({ ...read, distance: place < 0 ? Infinity : this.readOrder.length - 1 - place });
    if (place >= 0) this.readOrder.splice(place, 1);
    this.readOrder.push(read.key);
  }

  private empty(): void {
    this.readOrder = [];
    this.usesMs.clear();
    this.writtenMs.clear();
  }
}
