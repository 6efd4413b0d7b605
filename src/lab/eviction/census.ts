import { Eviction } from '../../redis/eviction/eviction.ts';
import { eligible, type EvictionPolicy } from '../../redis/eviction/victims.ts';
import type { Server } from '../../redis/server/server.ts';
import { amountOf, type Measure, measureOf } from './measures.ts';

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
  /** How many keys are measured: under a volatile policy those with a TTL, and otherwise all. */
  eligibleCount: number;
  /** The measure of every `keysPerAmount`th of them. */
  amounts: Float32Array;
  keysPerAmount: number;
  evictedCount: number;
  /** A replica that leaves eviction to its master. */
  ignoresLimit: boolean;
  /** Over the limit, with no key that may go. */
  isOutOfMemory: boolean;
}

const MOST_MEASURED = 600;

export function censusOf(server: Server): Census {
  const { databases, memory } = server;
  const { values } = server.config;
  const policy = values['maxmemory-policy'];
  const measure = measureOf(policy);
  const maxBytes = Number(values.maxmemory);
  const usedBytes = memory.usedBytes - memory.uncountedBytes;
  const entries = eligible(databases[0], policy === 'noeviction' ? 'allkeys-lru' : policy).values;
  const keysPerAmount = Math.max(1, Math.ceil(entries.length / MOST_MEASURED));
  const ignoresLimit = server.isReplica && values['replica-ignore-maxmemory'];
  const canEvict = policy !== 'noeviction' && databases.some((db) => eligible(db, policy).values.length > 0);
  return {
    policy,
    measure,
    samples: values['maxmemory-samples'],
    maxBytes,
    usedBytes,
    keyCount: databases[0].size,
    eligibleCount: entries.length,
    amounts: new Float32Array(Math.ceil(entries.length / keysPerAmount)).map((_, index) =>
      amountOf(server, entries[index * keysPerAmount], measure),
    ),
    keysPerAmount,
    evictedCount: server.part(Eviction).evictedCount,
    ignoresLimit,
    isOutOfMemory: maxBytes > 0 && usedBytes > maxBytes && !canEvict && !ignoresLimit,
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
