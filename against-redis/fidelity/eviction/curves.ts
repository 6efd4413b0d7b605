import { mean, range } from 'd3';
import { type Check, nearbyRedis, numbered, runMany } from './checks.ts';
import real from './real.json' with { type: 'json' };

const KEY_COUNT = 100_000;
const LOADED_BY_MS = 5030;
const HOUR_MS = 3_600_000;
const TICK_MS = 100;

function meanCounter(logFactor: number, hitCount: number, keyCount: number): number {
  const redis = nearbyRedis(`maxmemory-policy allkeys-lfu\nlfu-decay-time 0\nlfu-log-factor ${logFactor}`);
  const keys = range(keyCount).map(String);
  runMany(redis, keyCount, (index) => ['SET', keys[index], 'x']);
  runMany(redis, hitCount, () => ['MGET', ...keys]);
  return mean(keys, (key) => redis.run(`OBJECT FREQ ${key}`) as number) as number;
}

/** How long it takes, with nobody asking for them, until that share of the expired keys is gone. */
function timeToExpireMs(percent: number, pollMs: number, share: number): number {
  const redis = nearbyRedis();
  const { bench } = redis;
  const instantMs = bench.simulation.epochUs / 1000 + LOADED_BY_MS;
  runMany(redis, KEY_COUNT, (index) => {
    const atMs = instantMs + (index % 100 < percent ? 0 : HOUR_MS);
    return ['SET', numbered('key:', index), 'x'.repeat(100), 'PXAT', String(atMs)];
  });
  const target = KEY_COUNT * (1 - (share * percent) / 100);
  for (let sinceMs = 0; sinceMs < HOUR_MS; sinceMs += pollMs) {
    bench.advance(Math.max(0, LOADED_BY_MS + sinceMs - bench.nowMs));
    if ((redis.run('DBSIZE') as number) <= target) break;
  }
  return Math.round(bench.nowMs - LOADED_BY_MS);
}

export const LFU_COUNTERS: Check[] = real.lfuCounters.map(
  ([logFactor, hitCount, keyCount, average, deviation]) => ({
    name: `factor ${logFactor}, ${hitCount} hits`,
    real: average,
    // Three standard errors of the difference between two such means.
    tolerance: 3 * deviation * Math.sqrt(2 / keyCount),
    measure: () => meanCounter(logFactor, hitCount, keyCount),
  }),
);

export const EXPIRY_TIMES: Check[] = real.expiry.flatMap(({ percent, pollMs, goneByMs }) =>
  goneByMs.map(([share, timeMs]) => ({
    name: `${percent}% expire, until ${share * 100}% of them are gone`,
    real: timeMs,
    tolerance: Math.max(timeMs / 10, pollMs, TICK_MS),
    measure: () => timeToExpireMs(percent, pollMs, share),
  })),
);
