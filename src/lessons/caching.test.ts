import { expect, test } from 'vitest';
import { runToEnd } from '../lab/report.ts';
import { readScenario } from '../lab/scenario/read.ts';
import type { Scenario } from '../lab/scenario/schema.ts';
import { cacheLabSource } from './caching.ts';

const SEEDS = [1, 2, 3];
const OPTIONS = { timeout: 120_000 };
const TENTHS: Record<string, object> = {
  rateLimit: { app: { remedies: { rateLimit: { rate: 80 } } } },
};

async function failuresOf(scenario: Scenario, seed: number) {
  for (const each of [scenario, ...(scenario.variants ?? [])]) expect(each.expect).not.toHaveLength(0);
  return (await runToEnd({ ...scenario, seed })).failures.map((failure) => `seed ${seed}: ${failure}`);
}

/** The same proportions with a tenth of the requests, to afford more seeds. */
function toATenth({ app = {}, variants, ...rest }: Scenario): Scenario {
  const traffic = Object.entries(app.traffic ?? {}).map(([name, each]) => [
    name,
    { ...each, rate: each.rate! / 10 },
  ]);
  const database = { ...app.database, cores: 1, query: 10, connections: 10, queue: 800 };
  return {
    ...rest,
    app: { ...app, items: app.items! / 10, database, traffic: Object.fromEntries(traffic) },
    variants: variants?.map((each) => ({ ...each, ...TENTHS[each.name] })),
  };
}

test.for(['breakdown', 'penetration', 'hot-key'])('%s and its remedies do as stated', OPTIONS, async (id) => {
  const scenario = await readScenario(await cacheLabSource(id));
  // Each lab lists its main remedies first.
  const shorter = { ...scenario, variants: scenario.variants?.slice(0, 3) };
  for (const seed of SEEDS) expect(await failuresOf(seed === 1 ? scenario : shorter, seed)).toEqual([]);
});

test.for(['avalanche', 'redis-dies'])('%s and its remedies do as stated', OPTIONS, async (id) => {
  const scenario = await readScenario(await cacheLabSource(id));
  expect(await failuresOf({ ...scenario, variants: scenario.variants?.slice(0, 1) }, 1)).toEqual([]);
  for (const seed of SEEDS) expect(await failuresOf(toATenth(scenario), seed)).toEqual([]);
});
