import { median } from 'd3';
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { createLab } from '../dist/index.js';
import { redisProgram, startRedis } from '../against-redis/redis-server.ts';
import { ENGINE_TITLES, type EngineName } from '../src/shared/engines.ts';
import { atLeast, type Figure, rounded, secondsOf } from './case.ts';

const RATE = 20_000;
const VIRTUAL_SECONDS = 20;

/** Requests a second, as `redis-benchmark` reports them for one command. */
export async function benchmarkRate(
  port: number,
  options: readonly string[],
  engine?: EngineName,
): Promise<number> {
  const args = ['-h', '127.0.0.1', '-p', String(port), '--csv', ...options];
  const { stdout } = await promisify(execFile)(redisProgram('redis-benchmark', engine), args);
  return Number(/","([\d.]+)"/.exec(stdout.split('\n')[1])?.[1]);
}

async function simulatedRate(
  mode: 'standalone' | 'sentinel' | 'cluster',
  engine: EngineName,
): Promise<number> {
  const lab = await createLab({ version: 1, topology: { mode, engine }, load: [{ rate: RATE, zipf: 1 }] });
  const rates: number[] = [];
  for (let round = 0; round < 3; round++)
    rates.push((RATE * VIRTUAL_SECONDS) / (await secondsOf(() => lab.advance(VIRTUAL_SECONDS * 1000))));
  return median(rates);
}

/** Client, network and server together, with one request in ten a write. */
export async function requests(engine: EngineName): Promise<Figure[]> {
  const title = ENGINE_TITLES[engine];
  const rates = {
    standalone: await simulatedRate('standalone', engine),
    sentinel: await simulatedRate('sentinel', engine),
    cluster: await simulatedRate('cluster', engine),
  };
  const figures: Figure[] = Object.entries(rates).map(([mode, rate]) => ({
    what: `${title}, simulated requests, ${mode}`,
    measured: `${rounded(rate)}/s`,
  }));
  const redis = await startRedis({ engine }).catch(() => undefined);
  if (!redis) return [...figures, { what: `Real ${title}`, measured: 'not found' }];
  const real = await benchmarkRate(redis.port, ['-n', '300000', '-t', 'get'], engine).finally(() =>
    redis.stop(),
  );
  return [
    ...figures,
    { what: `Real ${title}, unpipelined GET`, measured: `${rounded(real)}/s` },
    atLeast(
      'Simulated requests against the real server, slowest mode',
      Math.min(...Object.values(rates)) / real,
      4,
      '×',
    ),
  ];
}
