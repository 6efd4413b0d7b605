import { SECOND } from '../../../sim/time.ts';
import { DenialLog } from '../../acl/denial-log.ts';
import { Cluster } from '../../cluster/cluster.ts';
import { clusterInfoOf } from '../../cluster/commands/reports.ts';
import { productNameOf } from '../../events/valkey-phrases.ts';
import type { InfoFields } from '../../server/info.ts';
import type { Server } from '../../server/server.ts';
import { Pause } from '../pause.ts';

/** The Redis that Valkey was forked from, which it still gives as its Redis version. */
export const FORKED_VERSION = '7.2.4';

const PAUSE_REASONS: Readonly<Record<string, string>> = {
  client: 'client_pause',
  shutdown: 'shutdown_in_progress',
  failover: 'failover_in_progress',
  migration: 'slot_migration_in_progress',
};

function addIdentity(server: Server): void {
  const { info, config } = server;
  const posesAsRedis = (): boolean => productNameOf(server) === 'Redis';
  info.add('Server', () => ({
    redis_version: FORKED_VERSION,
    redis_mode: posesAsRedis() ? server.mode : undefined,
    atomicvar_api: undefined,
    executable: '/usr/local/bin/valkey-server',
  }));
  info.insert('Server', {
    redis_version: {
      server_name: 'valkey',
      valkey_version: server.profile.version,
      valkey_release_stage: 'ga',
    },
    redis_mode: { server_mode: () => (posesAsRedis() ? undefined : server.mode) },
    configured_hz: { clients_hz: () => server.cron.hz },
    io_threads_active: { availability_zone: () => config.values['availability-zone'] },
  });
}

/** Of the widest pause, and of those the one that ends last. */
function pauseFields(server: Server): InfoFields {
  const pauses = [...(server.existingPart(Pause)?.byPurpose ?? [])]
    .filter(([, { untilMs }]) => untilMs > server.nowMs)
    .sort(([, a], [, b]) => Number(b.scope === 'all') - Number(a.scope === 'all') || b.untilMs - a.untilMs);
  if (pauses.length === 0)
    return { paused_reason: 'none', paused_actions: 'none', paused_timeout_milliseconds: 0 };
  const [[purpose, { scope, untilMs }]] = pauses;
  return {
    paused_reason: PAUSE_REASONS[purpose],
    paused_actions: scope,
    paused_timeout_milliseconds:
      untilMs < Infinity ? untilMs - server.nowMs : 2n ** 63n - 1n - BigInt(server.nowMs),
  };
}

function engineFields({ info }: Server): InfoFields {
  const { used_memory_vm_total: usedBytes } = info.fields('Memory');
  return {
    engines_count: 1,
    engines_total_used_memory: usedBytes,
    engines_total_memory_overhead: 0,
    engine_0: `name=LUA,module=lua,abi_version=4,used_memory=${usedBytes},memory_overhead=0`,
  };
}

function noCertificates(): InfoFields {
  return Object.fromEntries(
    ['server', 'client', 'ca'].flatMap((owner): [string, string | number][] => [
      [`tls_${owner}_cert_serial`, 'none'],
      [`tls_${owner}_cert_expires_in_seconds`, 0],
    ]),
  );
}

/** Valkey's own fields and sections. Other parts fill in the zeros. */
export function addValkeyInfo(server: Server): void {
  const { info, host } = server;
  addIdentity(server);
  info.add('Clients', () => pauseFields(server));
  info.add('CPU', () => ({ used_active_time_main_thread: (host.cpuNs / SECOND).toFixed(6) }));
  info.insert('Stats', {
    total_net_repl_output_bytes: {
      total_net_cluster_slot_import_bytes: 0,
      total_net_cluster_slot_export_bytes: 0,
    },
    expired_keys: { expired_fields: 0 },
    expired_stale_perc: { expired_keys_with_volatile_items_stale_perc: '0.00' },
    io_threaded_writes_processed: {
      io_threaded_freed_objects: 0,
      io_threaded_accept_processed: 0,
      io_threaded_poll_processed: 0,
    },
    acl_access_denied_tls_cert: {
      acl_access_denied_db: () => server.existingPart(DenialLog)?.counts.database ?? 0,
    },
  });
  if (server.isSentinel) return;
  info.insert('Memory', {
    mem_total_replication_buffers: { mem_replicas_repl_buffer: 0 },
    mem_cluster_links: { mem_cluster_slot_import: 0, mem_cluster_slot_export: 0 },
  });
  info.insert('Persistence', { module_fork_last_cow_size: { slot_migration_fork_in_progress: 0 } });
  info.add('Modules', () => ({
    module:
      'name=lua,ver=1,api=1,filters=0,usedby=[],using=[],options=[handle-repl-async-load|handle-atomic-slot-migration]',
  }));
  info.addSection('TLS', { after: 'Server', askedBy: 'tls' }, noCertificates);
  info.addSection('Cluster Info', { after: 'Cluster', askedBy: 'cluster_info' }, () => {
    const cluster = server.existingPart(Cluster);
    return cluster ? clusterInfoOf(cluster) : {};
  });
  info.addSection('Scripting Engines', { after: 'Cluster Info', askedBy: 'scriptingengines' }, () =>
    engineFields(server),
  );
}
