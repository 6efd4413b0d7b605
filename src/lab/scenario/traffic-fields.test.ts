import { expect, test } from 'vitest';
import { runToEnd } from '../report.ts';
import { checkScenario } from './check.ts';
import { toLink } from './link.ts';
import { readScenario } from './read.ts';
import { toYaml } from './write.ts';

const WRITTEN = `version: 1
watch: price
topology: { mode: cluster }
load:
  - { name: shop, counter: price, names: [面包, "007"], shift: 1, fill: true, ttl: 5s, ttlSpread: 2s, warmUp: 1s }
steps:
  - { at: 1s, hotKey: post, rate: 50, from: shop }
  - { at: 2s, load: shop, hotKeyRemedy: copies }
  - { at: 3s, load: crawler, scan: true, requests: 5 }
  - { at: 4s, cut: [[m1], [r1]], for: 200ms }
  - { at: 5s, add: m4, shardOf: m1 }
`;
const PLAIN = { version: 1, topology: { mode: 'standalone' } };
const step = (action: object) => ({ steps: [{ at: 0, ...action }] });

test.each([toYaml, toLink])('every field comes back from %o', async (write) => {
  const scenario = await readScenario(WRITTEN);
  expect(scenario.load![0]).toMatchObject({ names: ['面包', '007'], ttlSpread: 2000, warmUp: 1000 });
  expect(await readScenario(await write(scenario))).toEqual(scenario);
});

test.each([
  [{ watch: 'x'.repeat(1001) }, 'watch: expected a key of 1 to 1,000 characters'],
  [{ load: [{ counter: '' }] }, 'load[0].counter: expected a key'],
  [{ load: [{ names: [7] }] }, 'in quotes if it looks like a number'],
  [{ load: [{ warmUp: '11m' }] }, 'a duration of up to 10m'],
  [{ start: 'cold', load: [{ warmUp: '1s' }] }, 'nothing runs before time 0'],
  [step({ load: 'shop', warmUp: '1s' }), 'a step comes too late for a warm-up'],
  [step({ hotKey: 'a', rate: 1, from: 'm1' }), 'steps[0].from'],
  [step({ add: 'm2', shardOf: 'm1' }), 'only a cluster takes on new shards'],
  [step({ add: 's1', role: 'sentinel', monitor: { a: 'm1', b: 'm1' } }), 'each server only once'],
])('refusal %# names its cause', (fields, message) => {
  expect(() => checkScenario({ ...PLAIN, ...fields })).toThrow(message);
});

test.each([
  ['another count', { requests: 3 }, (count) => count === 5],
  ['a rate', { rate: 100 }, (count) => count > 50],
])('a load that has sent its requests goes on when it is given %s', async (_, change, isRight) => {
  const steps = [
    { at: 0, load: 'shop', scan: true, writes: 1, requests: 2 },
    { at: '1s', load: 'shop', ...change },
    { at: '2s', run: 'DBSIZE', node: 'm1' },
  ];
  const { replies } = await runToEnd(checkScenario({ ...PLAIN, steps, until: '3s' }));
  expect(replies[0].reply).toSatisfy(isRight);
});
