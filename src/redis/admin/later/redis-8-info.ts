import { MemoryReport } from '../../eviction/memory-report.ts';
import { Snapshots } from '../../persistence/snapshots.ts';
import type { Server } from '../../server/server.ts';
import { SlowLog } from '../slowlog.ts';
import { keySizeFields } from './key-sizes.ts';

/** A client counts as active for this long after it last sent something. */
const ACTIVE_MS = 500;

class SlowCalls {
  count = 0;
  totalUs = 0;
  longestUs = 0;

  get totalMs(): string {
    return (this.totalUs / 1000).toFixed(2);
  }

  get longestMs(): string {
    return (this.longestUs / 1000).toFixed(2);
  }

  add(durationUs: number): void {
    this.count++;
    this.totalUs += durationUs;
    this.longestUs = Math.max(this.longestUs, durationUs);
  }
}

/** Counts what enters the slow log, in all and by command. */
function addSlowLogStats(server: Server): void {
  const { info, hooks } = server;
  const byCommand = new Map<string, SlowCalls>();
  let all = new SlowCalls();
  server.existingPart(SlowLog)?.added.on(({ fullName }, durationUs) => {
    const calls = byCommand.get(fullName) ?? new SlowCalls();
    byCommand.set(fullName, calls);
    for (const each of [calls, all]) each.add(durationUs);
  });
  hooks.statsReset.on(() => {
    byCommand.clear();
    all = new SlowCalls();
  });
  info.insert('Stats', {
    avg_pipeline_length: {
      slowlog_commands_count: () => all.count,
      slowlog_commands_time_ms_max: () => all.longestMs,
      slowlog_commands_time_ms_sum: () => all.totalMs,
    },
  });
  info.add('Commandstats', (earlier) =>
    Object.fromEntries(
      [...byCommand].map(([name, { count, totalMs, longestMs }]) => [
        `cmdstat_${name}`,
        `${earlier[`cmdstat_${name}`]},slowlog_count=${count},slowlog_time_ms_sum=${totalMs},slowlog_time_ms_max=${longestMs}`,
      ]),
    ),
  );
}

function activeClientCount({ clients, nowMs }: Server): number {
  return [...clients.all.values()].filter(({ lastActiveMs }) => nowMs - lastActiveMs < ACTIVE_MS).length;
}

function averagePipelineLength({ stats: { requests, requestBatches } }: Server): string {
  return (requestBatches && requests / requestBatches).toFixed(2);
}

/** Redis 8.8's own fields and sections. Other parts fill in the zeros. */
export function addRedis8Info(server: Server): void {
  const { info, clients } = server;
  info.insert('Clients', { clients_in_timeout_table: { active_clients: () => activeClientCount(server) } });
  info.insert('Stats', {
    sync_partial_err: { expired_subkeys: 0, expired_subkeys_active: 0 },
    expired_keys: { expired_keys_active: () => server.stats.activelyExpiredKeys },
    instantaneous_eventloop_duration_usec: {
      eventloop_cycles_with_clients_processing: () =>
        Math.min(server.stats.turns, server.stats.readsProcessed),
      total_client_processing_events: () => server.stats.readsProcessed,
      avg_pipeline_length_sum: () => server.stats.requests,
      avg_pipeline_length_cnt: () => server.stats.requestBatches,
      avg_pipeline_length: () => averagePipelineLength(server),
    },
  });
  addSlowLogStats(server);
  if (server.isSentinel) return;
  info.insert('Memory', {
    used_memory_peak_human: {
      used_memory_peak_time: () => Math.floor((server.part(MemoryReport).peakAtMs || server.nowMs) / 1000),
    },
    mem_total_replication_buffers: { mem_replica_full_sync_buffer: 0 },
    mem_clients_normal: {
      mem_clients_normal_shared: 0,
      mem_clients_normal_unshared: 0,
      mem_cluster_slot_migration_output_buffer: 0,
      mem_cluster_slot_migration_input_buffer: 0,
      mem_cluster_slot_migration_input_buffer_peak: 0,
    },
  });
  info.insert('Persistence', {
    rdb_saves: { rdb_saves_consecutive_failures: () => server.part(Snapshots).failureCount },
  });
  info.addSection('Threads', { after: 'Persistence' }, () => ({
    io_thread_0: `clients=${clients.all.size},reads=${server.stats.readsProcessed},writes=${server.stats.writesProcessed}`,
  }));
  info.addSection('Keysizes', { after: 'Keyspace' }, () => keySizeFields(server));
}
