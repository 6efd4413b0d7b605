import { bisectRight, cumsum, range } from 'd3';
import type { TestClient } from '../../../src/redis/testing/bench.ts';
import { type Check, infoField, nearbyRedis, numbered, runMany } from './checks.ts';
import real from './real.json' with { type: 'json' };

const ID_COUNT = 20_000;
const REQUEST_COUNT = 200_000;
const REQUESTS_PER_MS = 5;
const RESIDENT_KEYS = 2000;
const VALUE = 'x'.repeat(100);

/** Seconds to live, by id. With `hint`, popular keys live longest. */
const TTL_SCHEMES: Record<string, (id: number) => number | undefined> = {
  none: () => undefined,
  const: () => 3600,
  hint: (id) => 3600 + 10 * (30_000 - id),
  half: (id) => (id % 2 === 1 ? 3600 : undefined),
};

/** The ids that real Redis was asked for: Zipf with exponent 1, drawn by Tommy Ettinger's mulberry32 from seed 1. */
export function zipfTrace(): number[] {
  const weights = cumsum(range(1, ID_COUNT + 1), (rank) => 1 / rank);
  let state = 1;
  return Array.from({ length: REQUEST_COUNT }, () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 15), state | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return bisectRight(weights, (((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32) * weights[ID_COUNT - 1]) + 1;
  });
}

function setCommand(id: number, ttl: string): string[] {
  const seconds = TTL_SCHEMES[ttl](id);
  return ['SET', numbered('key:', id), VALUE, ...(seconds ? ['EX', String(seconds)] : [])];
}

/** Sets `maxmemory` to what the server takes with the first ids in it, and empties it. */
function limitMemory(redis: TestClient, ttl: string): void {
  // A command's first call allocates memory too.
  for (const line of ['GET none', 'INFO memory', 'CONFIG SET maxmemory 0', 'FLUSHALL']) redis.run(line);
  runMany(redis, RESIDENT_KEYS, (index) => setCommand(index + 1, ttl));
  redis.bench.advance(3000 - redis.bench.nowMs);
  const usedBytes = infoField(redis.run('INFO memory'), 'used_memory');
  redis.run('FLUSHALL');
  redis.run(`CONFIG SET maxmemory ${usedBytes}`);
}

/** Over the second half of the trace, with a SET after each miss. */
function hitRatio(policy: string, samples: number, ttl: string): number {
  const redis = nearbyRedis(`maxmemory-policy ${policy}\nmaxmemory-samples ${samples}`);
  const { bench, connection } = redis;
  limitMemory(redis, ttl);
  const startMs = Math.ceil(bench.nowMs / 1000) * 1000;
  let hitCount = 0;
  for (const [index, id] of zipfTrace().entries()) {
    bench.advance(Math.max(0, startMs + index / REQUESTS_PER_MS - bench.nowMs));
    connection.send(['GET', numbered('key:', id)], (reply) => {
      if (reply === null) connection.send(setCommand(id, ttl), () => undefined);
      else if (index >= REQUEST_COUNT / 2) hitCount++;
    });
    bench.runUntil(() => connection.pendingCount === 0);
  }
  return hitCount / (REQUEST_COUNT / 2);
}

export const HIT_RATIOS: Check[] = (real.policies as [string, number, string, number][]).map(
  ([policy, samples, ttl, ratio]) => ({
    name: `${policy}, ${samples} samples, TTL ${ttl}`,
    real: ratio,
    tolerance: 0.01,
    measure: () => hitRatio(policy, samples, ttl),
  }),
);
