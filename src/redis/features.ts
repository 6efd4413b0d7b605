import { acl } from './acl/feature.ts';
import { admin } from './admin/feature.ts';
import { cluster } from './cluster/feature.ts';
import { geo } from './commands/geo/feature.ts';
import { bitmaps } from './commands/bitmaps/feature.ts';
import { hashes } from './commands/hashes/feature.ts';
import { hyperloglog } from './commands/hyperloglog/feature.ts';
import { keys } from './commands/keys/feature.ts';
import { lists } from './commands/lists/feature.ts';
import { sets } from './commands/sets/feature.ts';
import { sortedSets } from './commands/sorted-sets/feature.ts';
import { streams } from './commands/streams/feature.ts';
import { strings } from './commands/strings/feature.ts';
import { eviction } from './eviction/feature.ts';
import { persistence } from './persistence/feature.ts';
import { pubsub } from './pubsub/feature.ts';
import { replication } from './replication/feature.ts';
import { scripting } from './scripting/feature.ts';
import { sentinel } from './sentinel/feature.ts';
import type { Feature } from './server/feature.ts';
import { tracking } from './tracking/feature.ts';
import { transactions } from './transactions/feature.ts';

/** The whole engine. Features are installed, and so hear the hooks, in this order. */
export const FEATURES: readonly Feature[] = [
  admin,
  acl,
  pubsub,
  tracking,
  transactions,
  eviction,
  scripting,
  persistence,
  replication,
  strings,
  geo,
  streams,
  lists,
  sortedSets,
  bitmaps,
  hyperloglog,
  keys,
  hashes,
  sets,
  sentinel,
  cluster,
];
