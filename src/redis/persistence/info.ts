import type { InfoFields } from '../server/info.ts';
import { secondsSince } from '../server/seconds.ts';
import type { Server } from '../server/server.ts';
import { Aof } from './aof/aof.ts';
import { Fork } from './fork.ts';
import { type Load, Loading } from './loading.ts';
import { Snapshots } from './snapshots.ts';

/** The Persistence section of INFO. */
export function persistenceInfo(server: Server): InfoFields {
  const { latest } = server.part(Loading);
  const load = server.isLoading ? latest : undefined;
  const aof = server.part(Aof);
  const snapshots = server.part(Snapshots);
  const { child, lastCopiedBytes } = server.part(Fork);
  const copiedBytes = child?.copyOnWrite.sizeBytes ?? 0;
  const keysWritten = child?.keysWritten ?? 0;
  const keyCount = child?.capture.keyCount ?? 0;
  const fields = {
    loading: load && !load.servesReads ? 1 : 0,
    async_loading: load?.servesReads ? 1 : 0,
    current_cow_peak: copiedBytes,
    current_cow_size: copiedBytes,
    current_cow_size_age: 0,
    current_fork_perc: percent(keysWritten, keyCount),
    current_save_keys_processed: keysWritten,
    current_save_keys_total: keyCount,
    rdb_changes_since_last_save: snapshots.unsavedChanges,
    rdb_bgsave_in_progress: snapshots.child ? 1 : 0,
    rdb_last_save_time: snapshots.lastSaveSeconds,
    rdb_last_bgsave_status: snapshots.status,
    rdb_last_bgsave_time_sec: snapshots.lastDurationSeconds,
    rdb_current_bgsave_time_sec: ageSeconds(server, snapshots.child),
    rdb_saves: snapshots.saveCount,
    rdb_last_cow_size: lastCopiedBytes.rdb,
    rdb_last_load_keys_expired: latest?.keysExpired ?? 0,
    rdb_last_load_keys_loaded: latest?.keysLoaded ?? 0,
    aof_enabled: Number(aof.isOn),
    aof_rewrite_in_progress: aof.rewrites.child ? 1 : 0,
    aof_rewrite_scheduled: Number(aof.rewrites.isScheduled),
    aof_last_rewrite_time_sec: aof.rewrites.lastDurationSeconds,
    aof_current_rewrite_time_sec: ageSeconds(server, aof.rewrites.child),
    aof_last_bgrewrite_status: aof.rewrites.status,
    aof_rewrites: aof.rewrites.count,
    aof_rewrites_consecutive_failures: aof.rewrites.failureCount,
    aof_last_write_status: aof.appender.writeError ? 'err' : 'ok',
    aof_last_cow_size: lastCopiedBytes.aof,
    module_fork_in_progress: 0,
    module_fork_last_cow_size: 0,
  };
  if (server.config.values.appendonly) Object.assign(fields, appendFields(aof));
  return load ? Object.assign(fields, loadFields(server, load)) : fields;
}

function appendFields(aof: Aof): InfoFields {
  return {
    aof_current_size: aof.sizeBytes,
    aof_base_size: aof.rewrites.baseSizeBytes,
    aof_pending_rewrite: Number(aof.rewrites.isScheduled),
    aof_buffer_length: aof.appender.buffer.length,
    aof_pending_bio_fsync: Number(aof.appender.isSyncing),
    aof_delayed_fsync: aof.appender.delayedSyncCount,
  };
}

function loadFields(server: Server, load: Load): InfoFields {
  const { totalBytes, loadedBytes } = load;
  const elapsedSeconds = ageSeconds(server, load);
  // A snapshot that is streamed has no known size, so progress is judged by the memory that its master used.
  const [done, whole] =
    totalBytes > 0 ? [loadedBytes, totalBytes] : [server.memory.usedBytes, load.originalMemoryBytes];
  return {
    loading_start_time: Math.floor(load.startedMs / 1000),
    loading_total_bytes: totalBytes,
    loading_rdb_used_mem: load.originalMemoryBytes,
    loading_loaded_bytes: loadedBytes,
    loading_loaded_perc: percent(Math.min(done, totalBytes || whole * 0.9999), whole),
    loading_eta_seconds:
      elapsedSeconds === 0 ? 1 : Math.floor((elapsedSeconds * Math.max(1, whole - done)) / (loadedBytes + 1)),
  };
}

function ageSeconds(server: Server, work: { startedMs: number } | undefined): number {
  return work ? secondsSince(server, work.startedMs) : -1;
}

function percent(part: number, whole: number): string {
  return (whole === 0 ? 0 : (100 * part) / whole).toFixed(2);
}
