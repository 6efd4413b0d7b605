import { expect, test } from 'vitest';
import { msToNs } from '../../sim/time.ts';
import { Backlog } from '../../clients/library/backlog.ts';
import { HOT_KEY_LAB, HOT_KEY_NAME, hotKeySettings } from '../../lessons/hot-key.ts';
import { History } from '../history/history.ts';
import { hotKeyProbe } from '../probes/hot-key.ts';
import { Run } from '../run.ts';
import { checkScenario } from '../scenario/check.ts';
import { HotKeyStory } from './story.ts';

const BUSY = { version: 1, topology: { mode: 'standalone' }, load: [{ name: 'shop', rate: 3000 }] };
const heat = (at, rate = 80) => ({ at, hotKey: HOT_KEY_NAME, rate, from: 'shop' });

function start(scenario) {
  const run = new Run(checkScenario(scenario));
  const history = new History(run, [HotKeyStory]);
  const at = async (nowMs) => {
    await run.advanceTo(msToNs(nowMs));
    return hotKeyProbe.fromJournal({ history, nowMs }, {});
  };
  return { at, open: run.world.simulation.shared(Backlog) };
}

test('a busy lab is only sampled, until a frozen server has a queue, which is then counted exactly', async () => {
  const { at, open } = start({
    ...BUSY,
    steps: [
      { at: 1500, pause: 'm1' },
      { at: 1800, resume: 'm1' },
    ],
  });
  const calm = await at(1400);
  expect(calm.waitingCount).toBeUndefined();
  expect(calm.lanes[0].trail.length).toBeGreaterThan(10);
  const frozen = await at(1700);
  expect(frozen.jam).toEqual({ server: 'm1', cause: 'silence' });
  expect(frozen.waitingCount).toBe(open.requests);
  expect(await at(3000)).toMatchObject({ jam: undefined, waitingCount: undefined });
});

test('a sample is enough to find a hot key', async () => {
  const { at } = start({ ...BUSY, steps: [{ at: 1000, load: 'shop', keys: 1 }] });
  expect((await at(900)).hot).toBeUndefined();
  expect(await at(2200)).toMatchObject({ hot: { rate: undefined }, waitingCount: expect.any(Number) });
});

test('requests that are merely on a long wire are no jam', async () => {
  const { at } = start({ ...BUSY, network: { latency: 6 } });
  const { jam, waitingCount } = await at(2000);
  expect(waitingCount).toBeGreaterThan(25);
  expect(jam).toBeUndefined();
});

test('a master is not called silent as a large rush begins', async () => {
  const { topology, load } = hotKeySettings(4000);
  const sized = { ...HOT_KEY_LAB, topology: { ...HOT_KEY_LAB.topology, ...topology }, load };
  const { at } = start({ ...sized, steps: [heat(1000, 4000)] });
  const causes = new Set();
  for (let ms = 1000; ms < 2000; ms += 50) causes.add((await at(ms)).jam?.cause);
  expect([...causes]).toEqual([undefined, 'hotKey']);
});

test('a dead master has no queue, and is named as failing', async () => {
  const { at } = start({ ...HOT_KEY_LAB, steps: [heat(500), { at: 3000, kill: 'm2' }] });
  expect(await at(2900)).toMatchObject({ jam: { server: 'm2' }, failingServer: undefined });
  expect(await at(5000)).toMatchObject({ jam: undefined, failingServer: 'm2' });
});

test('servers keep their rows as a shard and replicas appear', async () => {
  const steps = [
    heat(0),
    { at: 1000, add: 'm4', shardOf: 'm1' },
    { at: 20_000, load: 'shop', hotKeyRemedy: 'replicas' },
  ];
  const { at } = start({ ...HOT_KEY_LAB, steps });
  const rowsAt = async (ms) => {
    const { lanes, rowCount } = await at(ms);
    return Array.from(
      { length: rowCount },
      (_, row) => lanes.find((lane) => lane.row === row)?.name ?? '-',
    ).join(' ');
  };
  expect(await rowsAt(900)).toBe('m1 - m2 - m3 -');
  for (const ms of [1100, 4000, 19_000]) expect(await rowsAt(ms)).toBe('m1 - m2 - m3 m4');
  expect(await rowsAt(25_000)).toBe('m1 r1 m2 r2 m3 m4');
});
