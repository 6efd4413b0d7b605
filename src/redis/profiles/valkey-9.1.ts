import { laterCommands } from '../commands/versions/later.ts';
import { VALKEY_COMMAND_RULES, valkeyCommands } from '../commands/versions/valkey.ts';
import { laterAdmin } from '../admin/later/common.ts';
import { VALKEY_ADMIN_RULES, valkeyAdmin } from '../admin/later/valkey.ts';
import { VALKEY_FIELDS, valkeyFieldExpiry } from '../commands/hashes/field-expiry/valkey.ts';
import { valkeySlots } from '../cluster/valkey/feature.ts';
import { VALKEY_DIRECTIVES } from '../config/valkey-directives.ts';
import { VALKEY_RDB } from '../persistence/rdb/later-dialects.ts';
import { replicaVersions } from '../replication/replica-versions.ts';
import { redirects } from '../replication/redirects.ts';
import { valkeyFailover } from '../cluster/failover/valkey-feature.ts';
import { VALKEY_FAILOVER_RULES } from '../cluster/failover/valkey-rules.ts';
import { VALKEY_WORDING } from '../events/valkey-wording.ts';
import { dualChannel, VALKEY_SYNC_RULES } from '../replication/channels/valkey.ts';
import { VALKEY_SENTINEL_RULES, valkeySentinel } from '../sentinel/valkey.ts';
import { REDIS_7_2 } from './redis-7.2.ts';

export const VALKEY_9_1 = REDIS_7_2.extend({
  name: 'valkey-9.1',
  version: '9.1.0',
  rdbVersion: 80,
  directives: VALKEY_DIRECTIVES,
  retiredDirectives: ['dynamic-hz', 'io-threads-do-reads'],
  features: [
    valkeyFieldExpiry,
    replicaVersions,
    laterCommands,
    valkeyCommands,
    dualChannel,
    redirects,
    valkeySentinel,
    valkeyFailover,
    valkeySlots,
    laterAdmin,
    valkeyAdmin,
  ],
  rules: {
    // Commands
    ...VALKEY_COMMAND_RULES,
    fieldExpiry: VALKEY_FIELDS,

    // Persistence
    rdb: VALKEY_RDB,

    // Replication and Sentinel
    sync: VALKEY_SYNC_RULES,
    sentinel: VALKEY_SENTINEL_RULES,

    // Cluster elections
    failover: VALKEY_FAILOVER_RULES,

    // Cluster slots and databases
    mostDatabasesInCluster: Infinity,
    clusterDatabasesDirective: 'cluster-databases',
    strayKeys: 'delete',

    // Administration and scripts
    ...VALKEY_ADMIN_RULES,
  },
  wording: VALKEY_WORDING,
});
