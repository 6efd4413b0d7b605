// An image runs as the nearest of the lab's engines, but it does not read the same configs.
import { refusalOf } from '../../../redis/config/kinds.ts';
import { PROFILES } from '../../../redis/profiles/all.ts';
import type { Instance, Setting } from './instance.ts';

type Release = [major: number, minor: number];

/** The directives, as they are spelt, that each release was the first to take. */
const INTRODUCED: [Release, RegExp][] = [
  [
    [4, 0],
    /^(lazyfree-lazy-(eviction|expire|server-del)|slave-lazy-flush|aof-use-rdb-preamble|always-show-logo|lfu-.*|cluster-announce-(ip|port|bus-port))$/,
  ],
  [
    [5, 0],
    /^(replicaof|replica-.*|min-replicas-.*|cluster-replica-.*|repl-ping-replica-period|stream-node-max-.*|dynamic-hz|rdb-save-incremental-fsync|sentinel (known-replica|rename-command))$/,
  ],
  [
    [6, 0],
    /^(user|aclfile|masteruser|acllog-max-len|io-threads.*|repl-diskless-load|rdb-del-sync-files|lazyfree-lazy-user-del|jemalloc-bg-thread|oom-score-adj.*|cluster-allow-reads-when-down|sentinel auth-user)$/,
  ],
  [
    [6, 2],
    /^(set-proc-title|proc-title-template|disable-thp|lazyfree-lazy-user-flush|acl-pubsub-default|sanitize-dump-payload|replica-announced|cluster-allow-replica-migration|sentinel ((resolve|announce)-hostnames|sentinel-(user|pass)))$/,
  ],
  [
    [7, 0],
    /^(appenddirname|(hash|list|zset)-max-listpack-.*|cluster-(port|announce-hostname|preferred-endpoint-type|link-sendbuf-limit|allow-pubsubshard-when-down)|enable-.*|repl-diskless-sync-max-replicas|aof-timestamp-enabled|busy-reply-threshold|latency-tracking.*|shutdown-.*|maxmemory-clients|bind-source-addr|propagation-error-behavior|replica-ignore-disk-write-errors|socket-mark-id|sentinel master-reboot-down-after-period)$/,
  ],
  [[7, 2], /^(locale-collate|set-max-listpack-.*|cluster-announce-human-nodename)$/],
];

/** The first release that takes this line, if the instance's own is older. */
export function releaseNeededBy({ spelling, values }: Setting, instance: Instance): string | undefined {
  const isOptionalAddress = spelling === 'bind' && values.some((value) => value.startsWith('-'));
  const release: Release | undefined = isOptionalAddress
    ? [6, 2]
    : INTRODUCED.findLast(([, names]) => names.test(spelling))?.[0];
  return release && instance.isOlderThan(...release) ? release.join('.') : undefined;
}

/** Before Redis 7, a `save` line that is neither one rule nor empty was passed over without a word. */
export function isPassedOver({ name, values }: Setting, instance: Instance): boolean {
  return name === 'save' && values.length !== 2 && values.join() !== '' && instance.isOlderThan(7, 0);
}

/** For a line that the lab's engine refuses with this message: whether the instance's own release may be less strict. */
export function mayBeTaken({ name, values }: Setting, message: string, instance: Instance): boolean {
  // Before Redis 6, whatever followed the digits of a number was ignored, and many numbers had no bounds.
  if (instance.isOlderThan(6, 0) || instance.isOfAnyRelease)
    return values.length === 1 && /integer|memory value|must be between/.test(message);
  const { directives } = PROFILES['redis-7.2'];
  const known = directives.nameOf(name);
  const isBetweenEngines = instance.engine === 'redis-8.8' && instance.isOlderThan(8, 8);
  return (
    isBetweenEngines &&
    known !== undefined &&
    !refusalOf(() => directives.get(known).parse(values, undefined))
  );
}
