import type { Rules } from '../../profiles/rules.ts';
import { REDIS_7_LUA } from '../../scripting/lua-surface.ts';
import { Sentinel } from '../../sentinel/sentinel.ts';
import type { Client } from '../../server/client.ts';
import type { Feature } from '../../server/feature.ts';
import type { Server } from '../../server/server.ts';
import { Watches } from '../../transactions/watches.ts';
import type { ClientFields } from '../client-description.ts';
import { withInserted } from './fields.ts';

export function laterClientFields(common: ClientFields, client: Client): ClientFields {
  const { server, link, commandCount } = client;
  return {
    ...withInserted(common, { multi: { watch: server.existingPart(Watches)?.countOf(client) ?? 0 } }),
    'tot-net-in': link?.totals.inputBytes ?? 0,
    'tot-net-out': link?.totals.outputBytes ?? 0,
    'tot-cmds': commandCount,
  };
}

export const LATER_RULES = {
  mostEvalScripts: 500,
  lua: {
    ...REDIS_7_LUA,
    withheld: [...REDIS_7_LUA.withheld, 'getfenv', 'setfenv', 'newproxy'],
    hasOsClock: true,
  },
} satisfies Partial<Rules>;

function extendInfo(server: Server): void {
  const { info, clients } = server;
  info.insert('Clients', {
    tracking_clients: {
      pubsub_clients: () => [...clients.all.values()].filter((client) => client.subscriptionCount > 0).length,
      watching_clients: () => server.existingPart(Watches)?.clientCount ?? 0,
    },
    clients_in_timeout_table: { total_watched_keys: () => server.existingPart(Watches)?.keyCount ?? 0 },
  });
  info.insert('Sentinel', {
    sentinel_tilt_since_seconds: { sentinel_total_tilt: () => server.part(Sentinel).tilt.count },
  });
  info.insert('Memory', {
    allocator_resident: { allocator_muzzy: 0 },
    mem_allocator: { mem_overhead_db_hashtable_rehashing: 0 },
  });
  info.insert('Stats', {
    evicted_clients: { evicted_scripts: () => server.stats.evictedScripts },
    io_threaded_writes_processed: {
      io_threaded_total_prefetch_batches: 0,
      io_threaded_total_prefetch_entries: 0,
      client_query_buffer_limit_disconnections: () => server.stats.queryLimitDisconnections,
      client_output_buffer_limit_disconnections: () => server.stats.outputLimitDisconnections,
    },
    acl_access_denied_channel: { acl_access_denied_tls_cert: 0 },
  });
}

/** What Redis 8.8 and Valkey 9.1 have both changed in administration. */
export const laterAdmin: Feature = {
  commands: [],
  amendments: {
    wait: { flags: 'blocking' },
    waitaof: { flags: 'blocking' },
  },
  prepare: extendInfo,
};
