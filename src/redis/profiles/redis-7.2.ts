import { acl } from '../acl/feature.ts';
import { admin } from '../admin/feature.ts';
import { REDIS_FAILOVER_RULES } from '../cluster/failover/rules.ts';
import { cluster } from '../cluster/feature.ts';
import { bitmaps } from '../commands/bitmaps/feature.ts';
import { geo } from '../commands/geo/feature.ts';
import { hashes } from '../commands/hashes/feature.ts';
import { hyperloglog } from '../commands/hyperloglog/feature.ts';
import { keys } from '../commands/keys/feature.ts';
import { lists } from '../commands/lists/feature.ts';
import { REDIS_7_COMMAND_RULES } from '../commands/rules.ts';
import { sets } from '../commands/sets/feature.ts';
import { sortedSets } from '../commands/sorted-sets/feature.ts';
import { streams } from '../commands/streams/feature.ts';
import { strings } from '../commands/strings/feature.ts';
import { DIRECTIVES, RETIRED_DIRECTIVES } from '../config/directives.ts';
import { AS_WRITTEN } from '../events/phrasing.ts';
import { REDIS_WORDING } from '../events/wording.ts';
import { eviction } from '../eviction/feature.ts';
import { persistence } from '../persistence/feature.ts';
import { REDIS_RDB } from '../persistence/rdb/dialect.ts';
import { pubsub } from '../pubsub/feature.ts';
import { replication } from '../replication/feature.ts';
import { REDIS_SYNC_RULES } from '../replication/rules.ts';
import { scripting } from '../scripting/feature.ts';
import { REDIS_7_LUA } from '../scripting/lua-surface.ts';
import { sentinel } from '../sentinel/feature.ts';
import { REDIS_SENTINEL_RULES } from '../sentinel/rules.ts';
import { tracking } from '../tracking/feature.ts';
import { transactions } from '../transactions/feature.ts';
import { Profile } from './profile.ts';

export const REDIS_7_2 = new Profile({
  name: 'redis-7.2',
  version: '7.2.5',
  rdbVersion: 11,
  features: [
    admin,
    acl,
    pubsub,
    transactions,
    eviction,
    scripting,
    persistence,
    replication,
    tracking,
    keys,
    strings,
    bitmaps,
    hyperloglog,
    lists,
    sets,
    hashes,
    sortedSets,
    geo,
    streams,
    sentinel,
    cluster,
  ],
  directives: DIRECTIVES,
  retiredDirectives: RETIRED_DIRECTIVES,
  wording: REDIS_WORDING,
  rules: {
    // Commands
    ...REDIS_7_COMMAND_RULES,

    // Persistence
    rdb: REDIS_RDB,
    notesOffsetsInManifest: false,

    // Replication and Sentinel
    sync: REDIS_SYNC_RULES,
    sentinel: REDIS_SENTINEL_RULES,

    // Cluster elections
    failover: REDIS_FAILOVER_RULES,

    // Cluster slots and databases
    mostDatabasesInCluster: 1,
    clusterDatabasesDirective: 'databases',
    strayKeys: 'import',

    // Administration and scripts
    phrasing: AS_WRITTEN,
    clientFields: (common) => common,
    hasDatabaseRights: false,
    requests: {},
    mostEvalScripts: Infinity,
    lua: REDIS_7_LUA,
  },
});
