import { median } from 'd3';
import { createLab } from '../dist/index.js';
import { redscope } from '../e2e/cli/serve.ts';
import { ENGINE_TITLES, type EngineName } from '../src/shared/engines.ts';
import { atLeast, atMost, type Case, type Figure, secondsOf } from './case.ts';

const REAL_TIME = '× real time';
const ROUNDS = 15;

/** Virtual seconds per real second, the median over fresh seeds. */
async function speedOf(
  topology: object,
  steps: object[],
  virtualSeconds: number,
  rounds = ROUNDS,
): Promise<number> {
  const speeds: number[] = [];
  for (let seed = 1; seed <= rounds; seed++) {
    const lab = await createLab(JSON.stringify({ version: 1, seed, topology, steps }));
    speeds.push(virtualSeconds / (await secondsOf(() => lab.advance(virtualSeconds * 1000))));
  }
  return median(speeds);
}

const FAILOVER = [
  { at: '1s', kill: 'm1' },
  { at: '20s', restart: 'm1' },
];
const SENTINEL = { mode: 'sentinel', sentinelConfig: { 'down-after-milliseconds': 5000 } };
const CLUSTER = { mode: 'cluster', config: { 'cluster-node-timeout': 5000 } };

export async function labs(engine: EngineName): Promise<Figure[]> {
  const title = ENGINE_TITLES[engine];
  const [sentinel, cluster] = [SENTINEL, CLUSTER].map((topology) => ({ ...topology, engine }));
  return [
    atLeast(`${title}, Sentinel 1+2+3, idle`, await speedOf(sentinel, [], 120), 3000, REAL_TIME),
    atLeast('…failing over', await speedOf(sentinel, FAILOVER, 40), 1000, REAL_TIME),
    atLeast(`${title}, Cluster 3+3, idle`, await speedOf(cluster, [], 120), 10_000, REAL_TIME),
    atLeast('…failing over', await speedOf(cluster, FAILOVER, 40), 1000, REAL_TIME),
  ];
}

export const ONE_FAILOVER = {
  version: 1,
  topology: SENTINEL,
  steps: [{ at: '5s', kill: 'm1' }],
  until: '30s',
};

export const seeds: Case = async () => {
  const seconds = await secondsOf(() => redscope('run', ONE_FAILOVER, '--seeds', '1..200', '--json'));
  return [atMost('200 seeds of a 30 s Sentinel failover, whole command', seconds, 10, ' s')];
};

export async function hundred(engine: EngineName): Promise<Figure[]> {
  const speed = await speedOf({ mode: 'cluster', masters: 50, engine }, [], 120, 3);
  return [atLeast(`${ENGINE_TITLES[engine]}, 100-node cluster`, speed, 300, REAL_TIME)];
}

export const million: Case = async () => {
  const heapMb = (): number => (
    globalThis.gc?.(),
    (process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers) / 2 ** 20
  );
  const lab = await createLab({ version: 1, topology: { mode: 'standalone' } });
  const beforeMb = heapMb();
  await lab.command('m1', ['DEBUG', 'POPULATE', 1_000_000]);
  const usedMb = heapMb() - beforeMb;
  await lab.command('m1', ['SAVE']);
  const seconds = await secondsOf(async () => {
    await lab.do({ restart: 'm1' });
    while ((await lab.command('m1', ['DBSIZE'])) !== 1_000_000) await lab.advance(100);
  });
  return [
    atMost('1,000,000 small keys, heap', usedMb, 250, ' MB'),
    atMost('1,000,000 small keys, loaded from an RDB', seconds, 5, ' s'),
  ];
};
