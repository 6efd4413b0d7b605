import { arrays } from '../commands/arrays/feature.ts';
import { laterCommands } from '../commands/versions/later.ts';
import { REDIS_8_COMMAND_RULES, redis8Commands } from '../commands/versions/redis-8.ts';
import { hotKeys } from '../admin/hot-keys/feature.ts';
import { laterAdmin } from '../admin/later/common.ts';
import { REDIS_8_ADMIN_RULES, redis8Admin } from '../admin/later/redis-8.ts';
import { REDIS_FIELDS, redisFieldExpiry } from '../commands/hashes/field-expiry/redis.ts';
import { redisSlots } from '../cluster/redis-8/feature.ts';
import { REDIS_8_DIRECTIVES } from '../config/redis-8-directives.ts';
import { REDIS_8_RDB } from '../persistence/rdb/later-dialects.ts';
import { rdbChannel, REDIS_8_SYNC_RULES } from '../replication/channels/redis.ts';
import { REDIS_7_2 } from './redis-7.2.ts';

export const REDIS_8_8 = REDIS_7_2.extend({
  name: 'redis-8.8',
  version: '8.8.0',
  rdbVersion: 14,
  directives: REDIS_8_DIRECTIVES,
  retiredDirectives: ['io-threads-do-reads'],
  features: [
    redisFieldExpiry,
    laterCommands,
    redis8Commands,
    arrays,
    rdbChannel,
    redisSlots,
    laterAdmin,
    redis8Admin,
    hotKeys,
  ],
  rules: {
    // Commands
    ...REDIS_8_COMMAND_RULES,
    fieldExpiry: REDIS_FIELDS,

    // Persistence
    rdb: REDIS_8_RDB,
    notesOffsetsInManifest: true,

    // Replication and Sentinel
    sync: REDIS_8_SYNC_RULES,

    // Cluster elections
    failover: { ...REDIS_7_2.rules.failover, announcesHandovers: true },

    // Cluster slots and databases
    strayKeys: 'delete',

    // Administration and scripts
    ...REDIS_8_ADMIN_RULES,
  },
});
