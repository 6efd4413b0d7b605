import { STARTUP_BYTES } from '../server/memory.ts';
import type { Server } from '../server/server.ts';
import { DICT_ENTRY_BYTES, OBJECT_BYTES } from '../store/allocation.ts';
import { Eviction } from './eviction.ts';

/** `used_memory`, taken apart as INFO and MEMORY STATS do. */
export interface Breakdown {
  usedBytes: number;
  peakBytes: number;
  overheadBytes: number;
  datasetBytes: number;
  /** Of what was allocated since the start. */
  datasetPercent: number;
  keyCount: number;
  databases: { index: number; mainTableBytes: number; expiryTableBytes: number }[];
}

export class MemoryReport {
  /** Wall time. */
  peakAtMs = 0;
  private peakBytes = 0;

  constructor(private readonly server: Server) {
    const eviction = server.part(Eviction);
    let seenChanges = 0;
    server.hooks.cron.on(() => {
      const changes = server.stats.commandsProcessed + server.stats.expiredKeys + eviction.evictedCount;
      if (seenChanges === changes) return;
      seenChanges = changes;
      this.notePeak();
      server.memory.resident.notePages();
    });
    server.hooks.snapshotLoaded.on(() => server.memory.resident.notePages());
    server.hooks.keyspaceExchanged.on((_, old) => this.notePeak(old.memoryBytes));
  }

  get breakdown(): Breakdown {
    const { memory } = this.server;
    const { usedBytes } = memory;
    let overheadBytes = STARTUP_BYTES + memory.buffersAndCachesBytes;
    let keyCount = 0;
    const databases: Breakdown['databases'] = [];
    for (const { index, size, keyspace } of this.server.databases) {
      const mainTableBytes = keyspace.mainTable.bucketBytes + size * (DICT_ENTRY_BYTES + OBJECT_BYTES);
      const expiryTableBytes = keyspace.expiryTable.bucketBytes + keyspace.expiring.size * DICT_ENTRY_BYTES;
      overheadBytes += mainTableBytes + expiryTableBytes;
      keyCount += size;
      if (size > 0) databases.push({ index, mainTableBytes, expiryTableBytes });
    }
    const datasetBytes = usedBytes - overheadBytes;
    const datasetPercent = (datasetBytes * 100) / Math.max(1, usedBytes - STARTUP_BYTES);
    const peakBytes = Math.max(this.peakBytes, usedBytes);
    return { usedBytes, peakBytes, overheadBytes, datasetBytes, datasetPercent, keyCount, databases };
  }

  private notePeak(justFreedBytes = 0): void {
    const usedBytes = this.server.memory.usedBytes + justFreedBytes;
    if (usedBytes <= this.peakBytes) return;
    this.peakBytes = usedBytes;
    this.peakAtMs = this.server.nowMs;
  }
}
