import { expect, test } from 'vitest';
import { SECOND } from '../../sim/time.ts';
import { command } from '../lab.ts';
import { Run } from '../run.ts';
import { checkScenario } from '../scenario/check.ts';

async function runWith(load, seconds) {
  const run = new Run(
    checkScenario({
      version: 1,
      topology: { mode: 'standalone' },
      load: [{ name: 'shop', writes: 0, ...load }],
    }),
  );
  const sent = [];
  run.world.requestDone.on((_, { args }) => sent.push(args.slice(0, 2).join(' ')));
  await run.advanceTo(seconds * SECOND);
  return { run, sent, ask: (...args) => command(run, 'm1', args) };
}

test('a warm-up stores every named key before time 0, and none of its requests is counted', async () => {
  const { sent, ask } = await runWith(
    { keys: 3, zipf: 5, names: ['a', 'b', 'c'], fill: true, warmUp: '2s' },
    0,
  );
  expect(sent).toEqual([]);
  expect(await ask('EXISTS', 'a', 'b', 'c')).toBe(3);
});

test('a scan reads and fills new keys, stops after its requests, and goes on from there when told again', async () => {
  const { run, sent } = await runWith({ scan: true, fill: true, requests: 2, rate: 10 }, 5);
  expect(sent).toEqual(['GET url:1', 'SET url:1', 'GET url:2', 'SET url:2']);
  await run.do({ load: 'shop', rate: 10, requests: 1 });
  await run.advanceTo(10 * SECOND);
  expect(sent.slice(4)).toEqual(['GET url:3', 'SET url:3']);
});

test('shift moves the ranking past the names, and ttlSpread lengthens each TTL differently', async () => {
  const { ask } = await runWith(
    { keys: 2, shift: 1, names: ['a', 'b'], fill: true, ttl: '1m', ttlSpread: '1h' },
    1,
  );
  expect((await ask('KEYS', '*')).toSorted((a, b) => a.localeCompare(b))).toEqual(['b', 'key:3']);
  const ttls = [await ask('TTL', 'b'), await ask('TTL', 'key:3')];
  expect(Math.abs(ttls[0] - ttls[1])).toBeGreaterThan(2);
  expect(Math.min(...ttls)).toBeGreaterThan(58);
});
