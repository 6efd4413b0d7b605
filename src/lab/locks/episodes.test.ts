import { expect, test } from 'vitest';
import { msToNs } from '../../sim/time.ts';
import { LOCK_PRESETS } from '../../lessons/locks.ts';
import { History } from '../history/history.ts';
import { lockLanesProbe } from '../probes/locks.ts';
import { Run } from '../run.ts';
import { checkScenario } from '../scenario/check.ts';
import { LockRecorder } from './recorder.ts';

const FREEZE = { breakpoint: 'any', before: 'write', atOnce: true, do: 'pause', for: 6600 };

async function play(locks, steps, untilMs, preset = LOCK_PRESETS.locks) {
  const run = new Run(checkScenario({ ...preset, locks: { ...preset.locks, ...locks }, steps }));
  const history = new History(run, [LockRecorder]);
  await run.advanceTo(msToNs(untilMs));
  const { episodes, states } = history.recorder(LockRecorder);
  return {
    beats: episodes.track.items.flatMap(({ beats }) => beats),
    moments: history.moments.ofProbes(new Set(['lockLanes'])).flatMap(({ items }) => items),
    stateCount: (nowMs) => states.countUpTo(nowMs),
    pictureAt: (nowMs) => lockLanesProbe.fromJournal({ history, nowMs }, {}),
  };
}

test.each([
  ['a lease', {}, LOCK_PRESETS.locks, 'lost'],
  ['a watchdog', { kind: 'watchdog' }, LOCK_PRESETS.locks, 'lost'],
  ['fencing', { fencing: 'sequence' }, LOCK_PRESETS.locks, 'fenced'],
  ['Redlock', {}, LOCK_PRESETS.redlock, 'lost'],
])(
  'whenever the holder is frozen under %s, one episode tells the whole story',
  async (_, locks, preset, end) => {
    for (let at = 0; at < 5500; at += 610) {
      const { beats, moments, pictureAt } = await play(locks, [{ at, ...FREEZE }], at + 20_000, preset);
      expect(beats.map(({ kind }) => kind)).toEqual(['frozen', 'ranOut', 'overlap', 'wroteInOverlap', end]);
      expect(moments.map(({ atMs }) => atMs)).toEqual(beats.map(({ atMs }) => atMs));
      const { isKept, beat, accesses } = pictureAt(at + 20_000);
      expect([isKept, beat.kind]).toEqual([true, end]);
      expect(accesses.filter(({ job }) => job === beat.access.job)).toHaveLength(2);
    }
  },
);

test('a holder at its work is frozen at once', async () => {
  expect((await play({}, [{ at: 1234, ...FREEZE }], 1300)).beats).toMatchObject([
    { atMs: 1234, worker: 'w1' },
  ]);
});

test.each([
  ['setnx', FREEZE, ['frozen', 'survived']],
  ['watchdog', { ...FREEZE, do: 'delay', for: 4600 }, ['delayed', 'survived']],
  ['lua', { ...FREEZE, do: 'kill', for: undefined }, ['killed', 'tookOver']],
  ['setnx', { ...FREEZE, do: 'kill', for: undefined }, ['killed', 'stuck']],
])('%s under %o', async (kind, fault, kinds) => {
  const { beats } = await play({ kind }, [{ at: 1000, ...fault }], 20_000);
  expect(beats.map((beat) => beat.kind)).toEqual(kinds);
});

test('a watchdog’s renewals are marked, and stop with its process', async () => {
  const { pictureAt } = await play({ kind: 'watchdog' }, [{ at: 2000, ...FREEZE }], 6000);
  const [{ renewals, expiries }] = pictureAt(6000).servers;
  expect(renewals).toEqual([expect.closeTo(1870, -2.1)]);
  expect(expiries).toEqual([expect.closeTo(5833, -1)]);
});

test('the picture outlasts the journal’s thinning, and gives way to the next action', async () => {
  const steps = [
    { at: 1000, ...FREEZE, for: 4300 },
    { at: 101_000, shiftClock: 'm1', by: 1 },
  ];
  const { pictureAt, stateCount } = await play({ work: 10, rest: 10, retry: 10 }, steps, 102_000);
  const early = await play({ work: 10, rest: 10, retry: 10 }, steps, 20_000);
  expect(stateCount(20_000)).toBeLessThan(early.stateCount(20_000));
  expect(pictureAt(100_000)).toEqual(early.pictureAt(20_000));
  expect(pictureAt(102_000)).toMatchObject({ isKept: false, beat: undefined });
});
