import { expect, test } from 'vitest';
import { SECOND } from '../sim/time.ts';
import { clusterSummary } from '../redis/cluster/inspect.ts';
import { Run } from '../lab/run.ts';
import { readScenario } from '../lab/scenario/read.ts';
import { PRESETS } from './presets.ts';

test('the cluster grows from 9 nodes to 11 and shrinks again, under load, losing nothing', async () => {
  const run = new Run(await readScenario(PRESETS.growth));
  const written = new Map<string, string>();
  run.world.requestDone.on((_, { isWrite, args }) => isWrite && written.set(args[1], args[2]));
  const server = (name: string) => run.world.nodes.get(name)!.server!;
  const summary = (name: string) => clusterSummary(server(name))!;
  const slotCount = (name: string) =>
    summary(name).slots.reduce((sum, [first, last]) => sum + last - first + 1, 0);

  await run.advanceTo(37 * SECOND);
  expect([summary('m1').knownNodeCount, slotCount('n1'), summary('n2').masterId]).toEqual([
    11,
    4096,
    summary('n1').id,
  ]);
  // The ranges, and the order in which they move, are as measured on Redis 7.2.5.
  expect(summary('n1').slots.join(' ')).toBe('0,1364 5461,6826 10923,12287');
  const moved = run.transcript
    .programs()[1]
    .output.match(/(?<=^Moving slot )\d+/gm)!
    .map(Number);
  expect([0, 1365, 1366, 2730, 2731, 4095].map((index) => moved[index])).toEqual([
    5461, 6826, 0, 1364, 10923, 12287,
  ]);
  await run.advanceTo(60 * SECOND);
  await run.do({ load: 'shop', rate: 0 });
  await run.advanceTo(61 * SECOND);
  const masters = ['m1', 'm2', 'm3'];
  expect(masters.map(slotCount).sort((a, b) => a - b)).toEqual([5461, 5461, 5462]);
  expect(summary('m1').knownNodeCount).toBe(9);
  expect(run.transcript.programs().map(({ status }) => status)).toEqual([0, 0, 0, 0, 0, 0]);
  expect(run.transcript.requests).toMatchObject({ failed: 0, unknown: 0 });

  await run.do({ cli: '-c --raw', input: [...written.keys()].map((key) => `GET ${key}`).join('\n') });
  await run.advanceTo(65 * SECOND);
  const values = run.transcript.programs().at(-1)!.output.trim().split('\n');
  expect(written.size).toBeGreaterThan(1000);
  expect(values.filter((line) => !line.startsWith('->'))).toEqual([...written.values()]);
});
