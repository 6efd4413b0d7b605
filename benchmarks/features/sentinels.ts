import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { range, sum } from 'd3';
import { serve } from '../../e2e/cli/serve.ts';
import { askWithCli, until } from '../../against-redis/asking.ts';
import { type RealRedis, startRedis } from '../../against-redis/redis-server.ts';
import { type Figure, rounded } from '../case.ts';
import { cpuSecondsOf } from '../cpu.ts';

const MASTERS = 50;
const SENTINELS = 3;
/** Two rounds of hellos. */
const WATCH_MS = 4000;

/** The share of a core that these processes take together. */
async function loadOf(servers: Pick<RealRedis, 'child'>[]): Promise<number> {
  const cpuSeconds = (): number => sum(servers, ({ child }) => cpuSecondsOf(child.pid as number));
  const before = cpuSeconds();
  await sleep(WATCH_MS);
  return ((cpuSeconds() - before) * 1000) / WATCH_MS;
}

async function servedLoad(): Promise<number> {
  const topology = { mode: 'sentinel', masters: MASTERS, replicas: 0, sentinels: SENTINELS };
  const served = await serve({ version: 1, topology });
  return loadOf([served]).finally(() => served.stop());
}

async function realLoad(): Promise<number> {
  const folder = mkdtempSync(join(tmpdir(), 'redscope-sentinels-'));
  const servers: RealRedis[] = [];
  try {
    while (servers.length < MASTERS) servers.push(await startRedis());
    const lines = servers.map(({ port }) => `sentinel monitor m${port} 127.0.0.1 ${port} 2\n`).join('');
    for (const index of range(SENTINELS)) {
      const configFile = join(folder, `${index}.conf`);
      writeFileSync(configFile, lines);
      servers.push(await startRedis({ configFile, args: ['--sentinel'] }));
    }
    const hasMetAll = ({ port }: RealRedis): boolean =>
      askWithCli(port, 'INFO sentinel').split(`sentinels=${SENTINELS}`).length > MASTERS;
    await until('the sentinels to meet', () => servers.slice(MASTERS).every(hasMetAll));
    return await loadOf(servers);
  } finally {
    await Promise.all(servers.map((server) => server.stop()));
    rmSync(folder, { recursive: true });
  }
}

export async function watching(): Promise<Figure> {
  const [served, real] = [await servedLoad(), await realLoad()];
  return {
    what: `${SENTINELS} sentinels and the ${MASTERS} masters that they watch`,
    measured: `serve ${rounded(served * 100)}% of a core; ${rounded(real / served)}× Redis`,
  };
}
