import { readFileSync } from 'node:fs';
import type { ScenarioInput } from '../../src/lab/scenario/schema.ts';
import { ENGINE_NAMES } from '../../src/shared/engines.ts';
import type { Run } from './visit.ts';

const PROGRAM = `redis.on('error', () => {});
for (;;) {
  await redis.set(crypto.randomUUID(), [Math.random() ** 0.3, Math.sin(Date.now()), new Date()].join());
  await sleep(50 + Math.random() * 50);
}`;

const failover = (
  topology: ScenarioInput['topology'],
  programs?: ScenarioInput['programs'],
): ScenarioInput => ({
  version: 1,
  topology,
  load: [{ name: 'shop', rate: 300, zipf: 1 }],
  steps: [
    { at: '1s', kill: 'm1' },
    { at: '2s', run: 'EVAL "return math.random(100)" 0', node: 'r1' },
    { at: '7s', restart: 'm1' },
  ],
  programs,
});

/** Between them, these use every engine, Lua, the sandbox and the floating-point functions that browsers round differently. */
export const RUNS: Omit<Run, 'digest'>[] = [
  {
    name: 'a released link',
    scenario: readFileSync('e2e/samples/v1/link.txt', 'utf8').trim(),
    untilMs: 20_000,
  },
  ...ENGINE_NAMES.map((engine) => ({
    name: `a cluster failover on ${engine}`,
    scenario: failover({ mode: 'cluster', engine, config: { 'cluster-node-timeout': 2000 } }),
    untilMs: 12_000,
  })),
  {
    name: 'a program through a Sentinel failover',
    scenario: failover({ mode: 'sentinel', sentinelConfig: { 'down-after-milliseconds': 2000 } }, [
      { name: 'api', code: PROGRAM },
    ]),
    untilMs: 12_000,
  },
];
