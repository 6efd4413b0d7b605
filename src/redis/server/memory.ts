import { OBJECT_BYTES } from '../store/allocation.ts';
import { ResidentMemory } from './resident-memory.ts';
import type { Server } from './server.ts';

/** What an empty Redis 7.2 has allocated before it takes any data. */
export const STARTUP_BYTES = 865_888;
/** A command's first call allocates its latency histogram. */
const HISTOGRAM_BYTES = 24_688;

/** Memory beside the keys, by the name that INFO gives it. */
export type Overhead =
  | 'clientsNormal'
  | 'clientsReplicas'
  | 'replicationBacklog'
  | 'syncBuffer'
  | 'aofBuffer'
  | 'clusterLinks'
  | 'scripts'
  | 'functions';

/** `used_memory`: the keys, and what each part says that it holds. */
export class Memory {
  readonly resident: ResidentMemory;
  private readonly overheads = new Map<Overhead, () => number>();

  constructor(private readonly server: Server) {
    this.resident = new ResidentMemory(server);
    server.host.memory = this.resident;
  }

  get keyBytes(): number {
    let total = 0;
    let smallIntegerCount = 0;
    for (const { keyspace } of this.server.databases) {
      if (keyspace.entryBytes === 0) continue;
      total += keyspace.memoryBytes;
      smallIntegerCount += keyspace.smallIntegerCount;
    }
    return smallIntegerCount === 0 || this.sharesIntegers ? total : total + smallIntegerCount * OBJECT_BYTES;
  }

  /** Not when eviction needs a clock on each value. */
  get sharesIntegers(): boolean {
    if (!this.server.profile.rules.sharesIntegers) return false;
    const { values } = this.server.config;
    return !(values.maxmemory > 0 && /lru|lfu/.test(values['maxmemory-policy']));
  }

  get buffersAndCachesBytes(): number {
    let total = 0;
    for (const measure of this.overheads.values()) total += measure();
    return total;
  }

  get usedBytes(): number {
    const { stats, config } = this.server;
    const histogramCount = config.values['latency-tracking'] ? stats.calledCommandCount : 0;
    return STARTUP_BYTES + this.keyBytes + this.buffersAndCachesBytes + histogramCount * HISTOGRAM_BYTES;
  }

  /** Evicting fills these buffers, so `maxmemory` leaves them out, or each eviction would call for more. */
  get uncountedBytes(): number {
    return this.bytesOf('clientsReplicas') + this.bytesOf('aofBuffer');
  }

  hasRoomFor(bytes: number): boolean {
    const { maxmemory } = this.server.config.values;
    return maxmemory <= 0 || this.usedBytes - this.uncountedBytes + bytes <= maxmemory;
  }

  /** Under `maxmemory` the measure runs before every command, so it must not count anything up. */
  track(overhead: Overhead, measure: () => number): void {
    this.overheads.set(overhead, measure);
  }

  bytesOf(overhead: Overhead): number {
    return this.overheads.get(overhead)?.() ?? 0;
  }
}
