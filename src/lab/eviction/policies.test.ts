import { describe, expect, it } from 'vitest';
import { SECOND } from '../../sim/time.ts';
import { EVICTION_LAB, SCAN, TREND_STREAM } from '../../lessons/eviction.ts';
import { History } from '../history/history.ts';
import { Run } from '../run.ts';
import { checkScenario } from '../scenario/check.ts';
import { EvictionRecorder } from './recorder.ts';

function scenarioOf(policy, seed, steps = []) {
  const { topology } = EVICTION_LAB;
  const config = { ...topology.config, 'maxmemory-policy': policy };
  return checkScenario({
    ...EVICTION_LAB,
    variants: undefined,
    topology: { ...topology, config },
    seed,
    steps,
  });
}

async function watch(scenario, seconds) {
  const run = new Run(scenario);
  const history = new History(run, [EvictionRecorder]);
  await run.advanceTo(seconds * SECOND);
  const { scores } = history.recorder(EvictionRecorder).watches.get('m1');
  const ratio = (from, to, of = 'engine') => {
    const [first, last] = [from, to].map((second) => scores.at(second * 1000).hits);
    return (last[of] - first[of]) / (last.reads - first.reads);
  };
  return { ratio };
}

describe.each([1, 2, 3])('seed %i', (seed) => {
  it('LFU keeps its hit ratio through a scan that hurts LRU, and adapts more slowly to a new trend', async () => {
    const steps = [
      { at: '14s', ...SCAN },
      { at: '17s', traffic: SCAN.traffic, rate: 0 },
      { at: '20s', traffic: TREND_STREAM, shift: 10_000 },
    ];
    const lru = await watch(scenarioOf('allkeys-lru', seed, steps), 28);
    const lfu = await watch(scenarioOf('allkeys-lfu', seed, steps), 28);
    expect(lfu.ratio(15, 17)).toBeGreaterThan(lfu.ratio(8, 14) - 0.03);
    expect(lru.ratio(15, 17)).toBeLessThan(lru.ratio(8, 14) - 0.08);
    expect(lfu.ratio(22, 28)).toBeLessThan(lru.ratio(22, 28) - 0.02);

    expect(lru.ratio(0, 28)).toBeCloseTo(lru.ratio(0, 28, 'exactLru'), 1.5);
    expect(lru.ratio(0, 28)).toBeGreaterThan(lru.ratio(0, 28, 'fifo'));
    expect(lfu.ratio(0, 28)).toBeLessThan(lfu.ratio(0, 28, 'optimum'));
  });
});
