import { Eviction } from '../../redis/eviction/eviction.ts';
import { eligible, type EvictionPolicy } from '../../redis/eviction/victims.ts';
import type { Server } from '../../redis/server/server.ts';
import { type Measure, measureOf } from './measures.ts';

/** A running server's settings, memory and keys at one instant. */
export interface Census {
  policy: EvictionPolicy;
  measure: Measure;
  samples: number;
  /** 0 is no limit. */
  maxBytes: number;
  /** What counts against the limit. */
  usedBytes: number;
  keyCount: number;
  /** One more key of the usual size would not fit, or next to nothing is free. */
  isFull: boolean;
  evictedCount: number;
  /** A replica that leaves eviction to its master. */
  ignoresLimit: boolean;
  /** It is over a limit that it heeds. */
  isOverLimit: boolean;
  /** Over the limit, with no key that may go. */
  isOutOfMemory: boolean;
}

/** Clients' buffers come and go, so a server that evicts all the time still has this share free now and then. */
const NEARLY_NOTHING = 0.02;

export function censusOf(server: Server): Census {
  const { databases, memory } = server;
  const { values } = server.config;
  const policy = values['maxmemory-policy'];
  const maxBytes = Number(values.maxmemory);
  const usedBytes = memory.usedBytes - memory.uncountedBytes;
  const keyBytes = databases[0].keyspace.memoryBytes / Math.max(1, databases[0].size);
  const ignoresLimit = server.isReplica && values['replica-ignore-maxmemory'];
  const isOverLimit = maxBytes > 0 && usedBytes > maxBytes && !ignoresLimit;
  const canEvict = policy !== 'noeviction' && databases.some((db) => eligible(db, policy).values.length > 0);
  return {
    policy,
    measure: measureOf(policy),
    samples: values['maxmemory-samples'],
    maxBytes,
    usedBytes,
    keyCount: databases[0].size,
    isFull: maxBytes > 0 && usedBytes + Math.max(keyBytes, maxBytes * NEARLY_NOTHING) > maxBytes,
    evictedCount: server.part(Eviction).evictedCount,
    ignoresLimit,
    isOverLimit,
    isOutOfMemory: isOverLimit && !canEvict,
  };
}

/** How many keys of the present mean size fit. The ideal caches get the same room. */
export function capacityOf({ databases: [db], memory, config }: Server): number | undefined {
  const limit = Number(config.values.maxmemory);
  if (db.size === 0) return undefined;
  const freeBytes = (limit || Infinity) - memory.usedBytes + memory.uncountedBytes;
  // A server that may not evict can be over its limit, and has room for what it holds all the same.
  return db.size + Math.floor((Math.max(0, freeBytes) * db.size) / db.keyspace.memoryBytes);
}
