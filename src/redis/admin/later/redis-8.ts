import { ConfigError } from '../../config/kinds.ts';
import { flagged } from '../../commands/spec-parts.ts';
import { REDIS_8_PHRASING } from '../../events/redis-8-phrases.ts';
import type { Rules } from '../../profiles/rules.ts';
import type { Client } from '../../server/client.ts';
import type { Feature } from '../../server/feature.ts';
import type { Server } from '../../server/server.ts';
import type { ClientFields } from '../client-description.ts';
import { killing } from '../client-kill.ts';
import { REDIS_8_FILTERS } from './client-filters.ts';
import { LATER_RULES, laterClientFields } from './common.ts';
import { withInserted } from './fields.ts';
import { memoryStatsWith } from './memory-stats.ts';
import { addRedis8Info } from './redis-8-info.ts';

function clientFields(common: ClientFields, client: Client): ClientFields {
  const { reads = 0, requests = 0, requestBatches = 0 } = client.link?.totals ?? {};
  return withInserted(laterClientFields(common, client), {
    omem: { 'omem-shared': 0, 'omem-unshared': 0 },
    'lib-ver': { 'io-thread': 0 },
    'tot-cmds': {
      'read-events': reads,
      'avg-pipeline-len-sum': requests,
      'avg-pipeline-len-cnt': requestBatches,
    },
  });
}

/** Values that CONFIG SET refuses because of other settings. */
function guardSettings({ config }: Server): void {
  const { values } = config;
  const wantsMemoryTracking = (): boolean =>
    values['key-memory-histograms'] || values['cluster-slot-stats-enabled'].includes('mem');
  let isTrackingMemory = wantsMemoryTracking();
  for (const name of ['key-memory-histograms', 'cluster-slot-stats-enabled'] as const) {
    config.onChange(name, () => {
      if (wantsMemoryTracking() && !isTrackingMemory)
        throw new ConfigError('memory tracking cannot be enabled at runtime');
      isTrackingMemory = wantsMemoryTracking();
    });
  }
  // Where one command sets both, the first is held against the old value of the second.
  const sparse = { kmin: values['array-sparse-kmin'], kmax: values['array-sparse-kmax'] };
  for (const [bound, problem] of [
    ['kmax', 'array-sparse-kmax must be greater than array-sparse-kmin when non-zero'],
    ['kmin', 'array-sparse-kmin must be less than array-sparse-kmax'],
  ] as const) {
    config.onChange(`array-sparse-${bound}`, (value) => {
      sparse[bound] = value;
      if (sparse.kmax > 0 && sparse.kmax <= sparse.kmin) throw new ConfigError(problem);
    });
  }
}

export const REDIS_8_ADMIN_RULES: Partial<Rules> = {
  ...LATER_RULES,
  phrasing: REDIS_8_PHRASING,
  clientFields,
  requests: { looksPastZeroBytes: 'lengths' },
  lua: { ...LATER_RULES.lua, marksJsonArrays: true },
};

export const redis8Admin: Feature = {
  commands: [],
  amendments: {
    ...flagged('subscribe psubscribe ssubscribe', 'denyoom'),
    'client|kill': ({ syntax }) => ({ syntax: `${syntax} [MAXAGE seconds]`, run: killing(REDIS_8_FILTERS) }),
    'memory|stats': memoryStatsWith((info) => ({
      'replication.backlog': { 'replica.fullsync.buffer': info.mem_replica_full_sync_buffer },
      'clients.normal': { 'clients.normal.shared': 0, 'clients.normal.unshared': 0 },
      'functions.caches': { 'script.VMs': info.used_memory_vm_total },
    })),
    lolwut: { summary: 'Gives the version. The poem that Redis 8 recites is not here.' },
  },
  install(server) {
    addRedis8Info(server);
    guardSettings(server);
  },
};
