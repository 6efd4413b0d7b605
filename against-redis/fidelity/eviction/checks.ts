import { SECOND } from '../../../src/sim/time.ts';
import type { PlainReply } from '../../../src/redis/protocol/plain.ts';
import { TestBench, type TestClient } from '../../../src/redis/testing/bench.ts';

const COMMANDS_PER_BATCH = 1000;

/** One figure from real Redis, and the same experiment on the lab. */
export interface Check {
  name: string;
  real: number;
  tolerance: number;
  measure(): number;
}

/** A server a loopback's distance away, as the real one was. */
export function nearbyRedis(config = ''): TestClient {
  const bench = new TestBench({ latencyNs: SECOND / 50_000, jitterNs: 0 });
  bench.start('redis', `save ""\n${config}`);
  return bench.connect('redis');
}

export function numbered(prefix: string, number: number): string {
  return prefix + String(number).padStart(5, '0');
}

/** Pipelines the commands for 0 up to `count`. */
export function runMany(redis: TestClient, count: number, commandFor: (index: number) => string[]): void {
  for (let start = 0; start < count; start += COMMANDS_PER_BATCH) {
    const batch = Array.from({ length: Math.min(COMMANDS_PER_BATCH, count - start) }, (_, index) =>
      commandFor(start + index),
    );
    redis.connection.sendAll(batch, () => undefined);
    redis.bench.runUntil(() => redis.connection.pendingCount === 0);
  }
}

export function infoField(info: PlainReply, name: string): number {
  return Number(new RegExp(`^${name}:(.*)\r`, 'm').exec(info as string)?.[1]);
}
