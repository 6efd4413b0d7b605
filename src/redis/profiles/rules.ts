import type { FailoverRules } from '../cluster/failover/rules.ts';
import type { CommandRules } from '../commands/rules.ts';
import type { ClientFields } from '../admin/client-description.ts';
import type { Phrasing } from '../events/phrasing.ts';
import type { RequestRules } from '../protocol/request-parser.ts';
import type { LuaSurface } from '../scripting/lua-surface.ts';
import type { Client } from '../server/client.ts';
import type { ExpiredFieldRules } from '../commands/hashes/expired-fields.ts';
import type { RdbDialect } from '../persistence/rdb/dialect.ts';
import type { SyncRules } from '../replication/rules.ts';
import type { SentinelRules } from '../sentinel/rules.ts';

/** Decisions on which servers differ though the code around them is the same. */
export interface Rules extends CommandRules {
  /** Absent where hash fields cannot expire. */
  readonly fieldExpiry?: ExpiredFieldRules;

  // Persistence
  readonly rdb: RdbDialect;
  /** The AOF's manifest records replication offsets, so that a restart counts on from there. */
  readonly notesOffsetsInManifest: boolean;

  // Replication and Sentinel
  readonly sync: SyncRules;
  readonly sentinel: SentinelRules;

  // Cluster elections
  readonly failover: FailoverRules;

  // Cluster slots and databases
  /** How many databases a cluster node can have. A larger `databases` is lowered to this. */
  readonly mostDatabasesInCluster: number;
  readonly clusterDatabasesDirective: 'databases' | 'cluster-databases';
  /** What a master does when it starts with keys in another's slot: mark the slot as importing, or delete them. */
  readonly strayKeys: 'import' | 'delete';

  // Administration and scripts
  readonly phrasing: Phrasing;
  /** A client's line in CLIENT LIST, from the fields that every engine has. */
  readonly clientFields: (common: ClientFields, client: Client) => ClientFields;
  /** ACL rules can keep a user to some of the databases. */
  readonly hasDatabaseRights: boolean;
  readonly requests: RequestRules;
  /** How many scripts that only EVAL has brought stay cached. The least recently run go first. */
  readonly mostEvalScripts: number;
  readonly lua: LuaSurface;
}
