import { type DirectiveName, DIRECTIVES } from './directives.ts';

/** These are read at start-up, and CONFIG SET refuses them. */
export const IMMUTABLE: ReadonlySet<DirectiveName> = new Set([
  'aclfile',
  'always-show-logo',
  'aof_rewrite_cpulist',
  'appenddirname',
  'appendfilename',
  'bgsave_cpulist',
  'bio_cpulist',
  'cluster-config-file',
  'cluster-enabled',
  'cluster-port',
  'daemonize',
  'databases',
  'disable-thp',
  'enable-debug-command',
  'enable-module-command',
  'enable-protected-configs',
  'io-threads',
  'io-threads-do-reads',
  'logfile',
  'pidfile',
  'rdbchecksum',
  'replicaof',
  'server_cpulist',
  'set-proc-title',
  'socket-mark-id',
  'supervised',
  'syslog-enabled',
  'syslog-facility',
  'syslog-ident',
  'tcp-backlog',
  'unixsocket',
  'unixsocketperm',
]);

/** Meant for tests. CONFIG GET shows them only when asked by exact name. */
export const HIDDEN: ReadonlySet<string> = new Set<DirectiveName>([
  'aof-disable-auto-gc',
  'cluster-ping-interval',
  'key-load-delay',
  'loading-process-events-interval-bytes',
  'rdb-key-save-delay',
  'use-exit-on-panic',
  'watchdog-period',
]);

/** They choose where files are written, so CONFIG SET needs `enable-protected-configs`. */
export const PROTECTED: ReadonlySet<DirectiveName> = new Set(['dbfilename', 'dir']);

export const FIXED_WHILE_LOADING: ReadonlySet<DirectiveName> = new Set([
  'appendonly',
  'dir',
  'repl-diskless-load',
]);

/** A file may still give each of these one value, which is ignored. */
export const RETIRED: ReadonlySet<string> = new Set([
  'list-max-ziplist-entries',
  'list-max-ziplist-value',
  'lua-replicate-commands',
]);

/** Older spellings that still work. */
export const ALIASES: ReadonlyMap<string, DirectiveName> = new Map([
  ['cluster-slave-no-failover', 'cluster-replica-no-failover'],
  ['cluster-slave-validity-factor', 'cluster-replica-validity-factor'],
  ['hash-max-ziplist-entries', 'hash-max-listpack-entries'],
  ['hash-max-ziplist-value', 'hash-max-listpack-value'],
  ['list-max-ziplist-size', 'list-max-listpack-size'],
  ['lua-time-limit', 'busy-reply-threshold'],
  ['min-slaves-max-lag', 'min-replicas-max-lag'],
  ['min-slaves-to-write', 'min-replicas-to-write'],
  ['repl-ping-slave-period', 'repl-ping-replica-period'],
  ['slave-announce-ip', 'replica-announce-ip'],
  ['slave-announce-port', 'replica-announce-port'],
  ['slave-ignore-maxmemory', 'replica-ignore-maxmemory'],
  ['slave-lazy-flush', 'replica-lazy-flush'],
  ['slave-priority', 'replica-priority'],
  ['slave-read-only', 'replica-read-only'],
  ['slave-serve-stale-data', 'replica-serve-stale-data'],
  ['slaveof', 'replicaof'],
  ['zset-max-ziplist-entries', 'zset-max-listpack-entries'],
  ['zset-max-ziplist-value', 'zset-max-listpack-value'],
]);

export function directiveNamed(spelling: string): DirectiveName | undefined {
  const name = spelling.toLowerCase();
  return Object.hasOwn(DIRECTIVES, name) ? (name as DirectiveName) : ALIASES.get(name);
}
