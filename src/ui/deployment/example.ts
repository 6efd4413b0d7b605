import type { GivenFile } from '../../worker/deployment.ts';

/** It has a common flaw: after a failover this server must log in to the new master, and has no masterauth. */
const MASTER_CONF = `bind 10.0.0.1
appendonly yes
requirepass not-a-real-password
`;

const REPLICA_CONF = `bind 10.0.0.2
appendonly yes
requirepass not-a-real-password
masterauth not-a-real-password
replicaof 10.0.0.1 6379
`;

const SENTINEL_CONF = `bind 10.0.0.1
sentinel monitor shop 10.0.0.1 6379 2
sentinel auth-pass shop not-a-real-password
sentinel down-after-milliseconds shop 3000
sentinel failover-timeout shop 10000

# Written by Sentinel
sentinel known-replica shop 10.0.0.2 6379
sentinel known-replica shop 10.0.0.3 6379
sentinel known-sentinel shop 10.0.0.2 26379
sentinel known-sentinel shop 10.0.0.3 26379
`;

export const EXAMPLE_FILES: GivenFile[] = [
  { name: 'master.conf', content: MASTER_CONF },
  { name: 'replica.conf', content: REPLICA_CONF },
  { name: 'sentinel.conf', content: SENTINEL_CONF },
];
