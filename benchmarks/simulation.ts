import { median } from 'd3';
import { createLab } from '../dist/index.js';
import { redscope } from '../e2e/cli/serve.ts';
import { atLeast, atMost, type Case, secondsOf } from './case.ts';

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

export const labs: Case = async () => [
  atLeast('Sentinel 1+2+3, idle', await speedOf(SENTINEL, [], 120), 1000, REAL_TIME),
  atLeast('Sentinel 1+2+3, failing over', await speedOf(SENTINEL, FAILOVER, 40), 1000, REAL_TIME),
  atLeast('Cluster 3+3, idle', await speedOf(CLUSTER, [], 120), 1000, REAL_TIME),
  atLeast('Cluster 3+3, failing over', await speedOf(CLUSTER, FAILOVER, 40), 1000, REAL_TIME),
];

export const seeds: Case = async () => {
  const scenario = { version: 1, topology: SENTINEL, steps: [{ at: '5s', kill: 'm1' }], until: '30s' };
  const seconds = await secondsOf(() => redscope('run', scenario, '--seeds', '1..200', '--json'));
  return [atMost('200 seeds of a 30 s Sentinel failover, whole command', seconds, 10, ' s')];
};

export const hundred: Case = async () => [
  atLeast('100-node cluster', await speedOf({ mode: 'cluster', masters: 50 }, [], 120, 3), 200, REAL_TIME),
];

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
