import { type Check, infoField, nearbyRedis, numbered, runMany } from './checks.ts';
import real from './real.json' with { type: 'json' };

const KEY = 'key:00001';
const KEY_COUNT = 100_000;

const ADDING: Record<string, (index: number) => string[]> = {
  hash: (index) => ['HSET', KEY, numbered('field', index), numbered('value', index)],
  list: (index) => ['RPUSH', KEY, numbered('value', index)],
  set: (index) => ['SADD', KEY, numbered('value', index)],
  'integer set': (index) => ['SADD', KEY, String(index)],
  zset: (index) => ['ZADD', KEY, String(index), numbered('value', index)],
};

const LOOKING_UP: Record<string, string> = {
  hash: 'HGET',
  set: 'SISMEMBER',
  'integer set': 'SISMEMBER',
  zset: 'ZSCORE',
};

function stringValue(kind: string, length: number): string {
  return kind === 'integer' ? '1234567890'.slice(0, length) : 'x'.repeat(length);
}

/** A table that has just grown keeps its old buckets too, until lookups have moved every entry. */
function memoryUsage(kind: string, length: number, isSettled: boolean): number {
  const redis = nearbyRedis();
  if (kind in ADDING) runMany(redis, length, ADDING[kind]);
  else redis.run(['SET', KEY, stringValue(kind, length)]);
  if (isSettled) runMany(redis, length, () => [LOOKING_UP[kind], KEY, '0']);
  return redis.run(`MEMORY USAGE ${KEY} SAMPLES 0`) as number;
}

function bytesPerKey(kind: string, length: number, hasTtl: boolean): number {
  const redis = nearbyRedis('latency-tracking no');
  const usedBytes = (): number => {
    const info = redis.run('INFO memory');
    return infoField(info, 'used_memory') - infoField(info, 'mem_clients_normal');
  };
  const before = usedBytes();
  const rest = [stringValue(kind, length), ...(hasTtl ? ['EX', '3600'] : [])];
  runMany(redis, KEY_COUNT, (index) => ['SET', numbered('key:', index), ...rest]);
  return (usedBytes() - before) / KEY_COUNT;
}

export const MEMORY_USAGE: Check[] = (real.memoryUsage as [string, number, number, number][]).flatMap(
  ([kind, length, ...sizes]) =>
    [...new Set(sizes)].map((bytes, index) => ({
      name: `${kind} of ${length}${index > 0 ? ', after lookups' : ''}`,
      real: bytes,
      tolerance: bytes / 10,
      measure: () => memoryUsage(kind, length, index > 0),
    })),
);

export const BYTES_PER_KEY: Check[] = (real.bytesPerKey as [string, number, boolean, number][]).map(
  ([kind, length, hasTtl, bytes]) => ({
    name: `${kind} of ${length}${hasTtl ? ', with a TTL' : ''}`,
    real: bytes,
    tolerance: bytes / 10,
    measure: () => bytesPerKey(kind, length, hasTtl),
  }),
);
