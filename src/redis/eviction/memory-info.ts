import type { InfoFields } from '../server/info.ts';
import { STARTUP_BYTES } from '../server/memory.ts';
import type { Server } from '../server/server.ts';
import { MemoryReport } from './memory-report.ts';

/** What a host with no limit says that it has. */
const SYSTEM_BYTES = 16 * 2 ** 30;
const UNITS = 'KMGTP';

export function humanBytes(bytes: number): string {
  if (bytes < 1024) return `${bytes}B`;
  let amount = bytes / 1024;
  let unit = 0;
  for (; amount >= 1024 && unit < UNITS.length - 1; unit++) amount /= 1024;
  return amount.toFixed(2) + UNITS[unit];
}

/** INFO's Memory section, in Redis's order. Scripting and lazy freeing fill in their own fields. */
export function memoryFields(server: Server): InfoFields {
  const { memory } = server;
  const { values } = server.config;
  const { usedBytes, peakBytes, overheadBytes, datasetBytes, datasetPercent } =
    server.part(MemoryReport).breakdown;
  const scriptBytes = memory.bytesOf('scripts') + memory.bytesOf('functions');
  const { activeBytes, residentBytes, rssBytes } = memory.resident;
  const systemBytes = server.host.memoryLimitBytes ?? SYSTEM_BYTES;
  // Sentinels poll this, and a literal with no spread in it is built many times faster.
  return {
    used_memory: usedBytes,
    used_memory_human: humanBytes(usedBytes),
    used_memory_rss: rssBytes,
    used_memory_rss_human: humanBytes(rssBytes),
    used_memory_peak: peakBytes,
    used_memory_peak_human: humanBytes(peakBytes),
    used_memory_peak_perc: `${((usedBytes * 100) / peakBytes).toFixed(2)}%`,
    used_memory_overhead: overheadBytes,
    used_memory_startup: STARTUP_BYTES,
    used_memory_dataset: datasetBytes,
    used_memory_dataset_perc: `${datasetPercent.toFixed(2)}%`,
    allocator_allocated: usedBytes,
    allocator_active: activeBytes,
    allocator_resident: residentBytes,
    total_system_memory: systemBytes,
    total_system_memory_human: humanBytes(systemBytes),
    used_memory_lua: 0,
    used_memory_vm_eval: 0,
    used_memory_lua_human: '0B',
    used_memory_scripts_eval: memory.bytesOf('scripts'),
    number_of_cached_scripts: 0,
    number_of_functions: 0,
    number_of_libraries: 0,
    used_memory_vm_functions: 0,
    used_memory_vm_total: 0,
    used_memory_vm_total_human: humanBytes(0),
    used_memory_functions: memory.bytesOf('functions'),
    used_memory_scripts: scriptBytes,
    used_memory_scripts_human: humanBytes(scriptBytes),
    maxmemory: values.maxmemory,
    maxmemory_human: humanBytes(values.maxmemory),
    maxmemory_policy: values['maxmemory-policy'],
    allocator_frag_ratio: (activeBytes / usedBytes).toFixed(2),
    allocator_frag_bytes: activeBytes - usedBytes,
    allocator_rss_ratio: (residentBytes / activeBytes).toFixed(2),
    allocator_rss_bytes: residentBytes - activeBytes,
    rss_overhead_ratio: (rssBytes / residentBytes).toFixed(2),
    rss_overhead_bytes: rssBytes - residentBytes,
    mem_fragmentation_ratio: (rssBytes / usedBytes).toFixed(2),
    mem_fragmentation_bytes: rssBytes - usedBytes,
    mem_not_counted_for_evict: memory.uncountedBytes,
    mem_replication_backlog: memory.bytesOf('replicationBacklog'),
    mem_total_replication_buffers: memory.bytesOf('replicationBacklog') + memory.bytesOf('clientsReplicas'),
    mem_clients_slaves: memory.bytesOf('clientsReplicas'),
    mem_clients_normal: memory.bytesOf('clientsNormal'),
    mem_cluster_links: memory.bytesOf('clusterLinks'),
    mem_aof_buffer: memory.bytesOf('aofBuffer'),
    mem_allocator: 'jemalloc-5.3.0',
    active_defrag_running: 0,
    lazyfree_pending_objects: 0,
    lazyfreed_objects: 0,
  };
}
