import { INT32_MAX } from '../protocol/numbers.ts';
import { CAPACITY } from '../server/capacity.ts';
import {
  bindAddresses,
  eventClasses,
  masterAddress,
  oomScores,
  outputLimits,
  percentiles,
  saveRules,
  shutdownOptions,
} from './compound-kinds.ts';
import { workingDirectory } from './directory.ts';
import { INERT_DIRECTIVES } from './inert-directives.ts';
import {
  baseName,
  choice,
  clamped,
  flag,
  hostname,
  integer,
  long,
  memory,
  memoryOrPercent,
  nodeName,
  text,
  unsignedMemory,
} from './kinds.ts';
import type { REDIS_8_DIRECTIVES } from './redis-8-directives.ts';
import type { VALKEY_DIRECTIVES } from './valkey-directives.ts';
import { alias, fixedWhileLoading, hidden, immutable, protect } from './traits.ts';

const MB = 2 ** 20;

/** Every directive of Redis 7.2, with its default and the values it takes. */
export const DIRECTIVES = {
  // Connections
  'acl-pubsub-default': choice('resetchannels', ['allchannels', 'resetchannels']),
  aclfile: immutable(text()),
  'acllog-max-len': long(128),
  bind: bindAddresses,
  'client-output-buffer-limit': outputLimits,
  'client-query-buffer-limit': memory(1024 * MB, MB),
  'enable-debug-command': immutable(choice('no', ['no', 'yes', 'local'])),
  'enable-module-command': immutable(choice('no', ['no', 'yes', 'local'])),
  'enable-protected-configs': immutable(choice('no', ['no', 'yes', 'local'])),
  maxclients: integer(10000, 1, 4294967295),
  'notify-keyspace-events': eventClasses({
    all: 'g$lshzxetd',
    extra: 'n',
    rest: 'KEm',
    listed: 'Ag$lshzxeKEtmdn',
  }),
  port: integer(6379, 0, 65535),
  'protected-mode': flag(true),
  'proto-max-bulk-len': memory(512 * MB, MB),
  requirepass: text(),
  'tcp-keepalive': integer(300),
  timeout: integer(0),
  'tracking-table-max-keys': long(1000000),

  // Memory, expiry and eviction
  'active-expire-effort': integer(1, 1, 10),
  'lazyfree-lazy-eviction': flag(false),
  'lazyfree-lazy-expire': flag(false),
  'lazyfree-lazy-server-del': flag(false),
  'lazyfree-lazy-user-del': flag(false),
  'lazyfree-lazy-user-flush': flag(false),
  'lfu-decay-time': integer(1),
  'lfu-log-factor': integer(10),
  maxmemory: unsignedMemory(0),
  'maxmemory-clients': memoryOrPercent(0),
  'maxmemory-eviction-tenacity': integer(10, 0, 100),
  'maxmemory-policy': choice('noeviction', [
    'volatile-lru',
    'volatile-lfu',
    'volatile-random',
    'volatile-ttl',
    'allkeys-lru',
    'allkeys-lfu',
    'allkeys-random',
    'noeviction',
  ]),
  'maxmemory-samples': integer(5, 1),
  'oom-score-adj': {
    ...choice('no', ['no', 'yes', 'relative', 'absolute']),
    format: (mode: string): string => mode.replace('relative', 'yes'),
  },
  'oom-score-adj-values': oomScores,

  // Encodings
  'hash-max-listpack-entries': alias('hash-max-ziplist-entries', long(512)),
  'hash-max-listpack-value': alias('hash-max-ziplist-value', memory(64)),
  'hll-sparse-max-bytes': memory(3000),
  'list-compress-depth': integer(0),
  'list-max-listpack-size': alias('list-max-ziplist-size', integer(-2, -INT32_MAX - 1)),
  'set-max-intset-entries': long(512),
  'set-max-listpack-entries': long(128),
  'set-max-listpack-value': long(64),
  'stream-node-max-bytes': memory(4096),
  'stream-node-max-entries': long(100),
  'zset-max-listpack-entries': alias('zset-max-ziplist-entries', long(128)),
  'zset-max-listpack-value': alias('zset-max-ziplist-value', memory(64)),

  // Persistence
  'aof-load-truncated': flag(true),
  'aof-timestamp-enabled': flag(false),
  'aof-use-rdb-preamble': flag(true),
  appenddirname: immutable(baseName('appendonlydir', 'appenddirname', 'dirname')),
  appendfilename: immutable(baseName('appendonly.aof', 'appendfilename', 'filename')),
  appendfsync: choice('everysec', ['everysec', 'always', 'no']),
  appendonly: fixedWhileLoading(flag(false)),
  'auto-aof-rewrite-min-size': memory(64 * MB),
  'auto-aof-rewrite-percentage': integer(100),
  dbfilename: protect(baseName('dump.rdb', 'dbfilename', 'filename')),
  dir: protect(fixedWhileLoading(workingDirectory)),
  'key-load-delay': hidden(integer(0, -INT32_MAX - 1)),
  'loading-process-events-interval-bytes': hidden(integer(2 * MB, 1024)),
  'no-appendfsync-on-rewrite': flag(false),
  'rdb-del-sync-files': flag(false),
  'rdb-key-save-delay': hidden(integer(0, -INT32_MAX - 1)),
  rdbchecksum: immutable(flag(true)),
  rdbcompression: flag(true),
  save: saveRules,
  'shutdown-on-sigterm': shutdownOptions(),
  'shutdown-timeout': integer(10),
  'stop-writes-on-bgsave-error': flag(true),

  // Replication
  masterauth: text(),
  masteruser: text(),
  'min-replicas-max-lag': alias('min-slaves-max-lag', integer(10)),
  'min-replicas-to-write': alias('min-slaves-to-write', integer(0)),
  'propagation-error-behavior': choice('ignore', ['ignore', 'panic', 'panic-on-replicas']),
  'repl-backlog-size': memory(MB, 1),
  'repl-backlog-ttl': long(3600),
  'repl-diskless-load': fixedWhileLoading(choice('disabled', ['disabled', 'on-empty-db', 'swapdb'])),
  'repl-diskless-sync': flag(true),
  'repl-diskless-sync-delay': integer(5),
  'repl-diskless-sync-max-replicas': integer(0),
  'repl-ping-replica-period': alias('repl-ping-slave-period', integer(10, 1)),
  'repl-timeout': integer(60, 1),
  'replica-announce-ip': alias('slave-announce-ip', text()),
  'replica-announce-port': alias('slave-announce-port', integer(0, 0, 65535)),
  'replica-announced': flag(true),
  'replica-ignore-disk-write-errors': flag(false),
  'replica-ignore-maxmemory': alias('slave-ignore-maxmemory', flag(true)),
  'replica-lazy-flush': alias('slave-lazy-flush', flag(false)),
  'replica-priority': alias('slave-priority', integer(100)),
  'replica-read-only': alias('slave-read-only', flag(true)),
  'replica-serve-stale-data': alias('slave-serve-stale-data', flag(true)),
  replicaof: alias('slaveof', immutable(masterAddress)),

  // Cluster
  'cluster-allow-pubsubshard-when-down': flag(true),
  'cluster-allow-reads-when-down': flag(false),
  'cluster-allow-replica-migration': flag(true),
  'cluster-announce-bus-port': integer(0, 0, 65535),
  'cluster-announce-hostname': hostname,
  'cluster-announce-human-nodename': nodeName(/[!#$%&()*+:;<>?@[\]^{|}~]/),
  'cluster-announce-ip': text(),
  'cluster-announce-port': integer(0, 0, 65535),
  'cluster-announce-tls-port': integer(0, 0, 65535),
  'cluster-config-file': immutable(text('nodes.conf')),
  'cluster-enabled': immutable(flag(false)),
  'cluster-link-sendbuf-limit': unsignedMemory(0),
  'cluster-migration-barrier': integer(1),
  'cluster-node-timeout': long(15000),
  'cluster-port': immutable(integer(0, 0, 65535)),
  'cluster-preferred-endpoint-type': choice('ip', ['ip', 'hostname', 'unknown-endpoint']),
  'cluster-replica-no-failover': alias('cluster-slave-no-failover', flag(false)),
  'cluster-replica-validity-factor': alias('cluster-slave-validity-factor', integer(10)),
  'cluster-require-full-coverage': flag(true),

  // The event loop, logs and diagnostics
  'busy-reply-threshold': alias('lua-time-limit', long(5000)),
  databases: immutable(integer(16, 1, CAPACITY.databases)),
  hz: clamped(integer(10), 1, 500),
  'latency-monitor-threshold': long(0),
  'latency-tracking': flag(true),
  'latency-tracking-info-percentiles': percentiles,
  loglevel: choice('notice', ['debug', 'verbose', 'notice', 'warning', 'nothing']),
  'slowlog-log-slower-than': long(10000, -1),
  'slowlog-max-len': long(128),

  ...INERT_DIRECTIVES,
};

/** A file may still give each of these one value, which is ignored. */
export const RETIRED_DIRECTIVES = [
  'list-max-ziplist-entries',
  'list-max-ziplist-value',
  'lua-replicate-commands',
];

type Tables = typeof DIRECTIVES | typeof REDIS_8_DIRECTIVES | typeof VALKEY_DIRECTIVES;
type NamesIn<Table> = Table extends unknown ? keyof Table : never;
type ValuesIn<Table, Name extends string> =
  Table extends Record<Name, { initial: infer Value }> ? Value : never;

export type DirectiveName = NamesIn<Tables>;
/** Of every engine. A server reads the directives that its own engine lacks as undefined. */
export type ConfigValues = { [Name in DirectiveName]: ValuesIn<Tables, Name> };
