import { acl } from './acl/feature.ts';
import { admin } from './admin/feature.ts';
import { keys } from './commands/keys/feature.ts';
import { strings } from './commands/strings/feature.ts';
import { eviction } from './eviction/feature.ts';
import { persistence } from './persistence/feature.ts';
import { pubsub } from './pubsub/feature.ts';
import { replication } from './replication/feature.ts';
import { scripting } from './scripting/feature.ts';
import { sentinel } from './sentinel/feature.ts';
import type { Feature } from './server/feature.ts';
import { transactions } from './transactions/feature.ts';

/**
 * All that acts unasked outside a cluster, and the commands that replicas, sentinels and loads send.
 * The rest is in `extra-features.ts`. Features are installed, and so hear the hooks, in this order.
 */
export const CORE_FEATURES: readonly Feature[] = [
  admin,
  acl,
  pubsub,
  transactions,
  eviction,
  scripting,
  persistence,
  replication,
  strings,
  keys,
  sentinel,
];
