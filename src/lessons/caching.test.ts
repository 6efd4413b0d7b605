import { expect, test } from 'vitest';
import { runToEnd } from '../lab/report.ts';
import { readScenario } from '../lab/scenario/read.ts';
import { cacheLabSource } from './caching.ts';

/** The variants that are run on further seeds. The rest cost more time than they are worth repeating. */
const CLAIMS = {
  breakdown: ['mutex', 'localMutex', 'logicalExpiry'],
  avalanche: ['jitter', 'warmUp'],
  'redis-dies': ['localCache'],
  penetration: ['cacheNull', 'bloom', 'bloomOfOneHash'],
  'hot-key': ['localCache', 'replicas', 'copies'],
};

const cases = Object.keys(CLAIMS).flatMap((id) =>
  [1, 2, 3].map((seed) => ({ id: id as keyof typeof CLAIMS, seed })),
);

test.each(cases)(
  '$id and its remedies do as stated on seed $seed',
  { timeout: 120_000 },
  async ({ id, seed }) => {
    const scenario = await readScenario(await cacheLabSource(id));
    const variants = scenario.variants?.filter(({ name }) => seed === 1 || CLAIMS[id].includes(name));
    for (const each of [scenario, ...(variants ?? [])]) expect(each.expect).not.toHaveLength(0);
    const report = await runToEnd({ ...scenario, variants, seed });
    expect(report.failures).toEqual([]);
    expect(report.variants?.map(({ name }) => name)).toEqual(expect.arrayContaining(CLAIMS[id]));
  },
);
