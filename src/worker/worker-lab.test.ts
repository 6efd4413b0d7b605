import { expect, test } from 'vitest';
import { applyPatch } from './frame.ts';
import { createWorkerLab } from './worker-lab.ts';

const FAILOVER = {
  version: 1,
  topology: { mode: 'sentinel', sentinelConfig: { 'down-after-milliseconds': 30_000 } },
  steps: [{ at: 100, kill: 'm1' }],
};

test('the automatic speed hurries through the wait, slows for the vote, and changes nothing', async () => {
  const [watched, unwatched] = [createWorkerLab(), createWorkerLab()];
  for (const lab of [watched, unwatched]) await lab.load(FAILOVER);
  await watched.play();
  const frames = [applyPatch(undefined, watched.frame(0, {}))];
  while (!frames.at(-1).events.some(({ kind }) => kind === 'switched'))
    frames.push(applyPatch(frames.at(-1), watched.frame(50, {})));

  expect(frames.findIndex(({ nowMs }) => nowMs > 30_000) * 50).toBeLessThan(15_000);
  const withVote = frames.filter(({ messages, nowMs }) =>
    messages.some(({ kind, arrivalMs }) => kind === 'vote' && arrivalMs > nowMs),
  );
  expect(withVote.length * 50).toBeGreaterThan(500);
  await unwatched.advance(await watched.now());
  expect(await watched.digest()).toBe(await unwatched.digest());
});

test.each(['sentinel', 'cluster'])(
  'slow motion always ends, whatever instant it begins at (%s)',
  async (mode) => {
    const topology =
      mode === 'cluster'
        ? { mode, config: { 'cluster-node-timeout': 1000 } }
        : { mode, sentinelConfig: { 'down-after-milliseconds': 2000 } };
    // Rounding differs with the size of the time.
    for (const at of [0, 3000, 7000, 15_000, 31_000]) {
      const lab = createWorkerLab();
      await lab.load({ version: 1, topology, steps: [{ at, kill: 'm1' }] });
      await lab.advance(at);
      await lab.play();
      let frameCount = 0;
      while (lab.frame(100, {}).nowMs < at + 5000 && frameCount < 1000) frameCount++;
      expect(frameCount).toBeLessThan(1000);
    }
  },
);

test("acting in the past drops what was done by hand later, and keeps the scenario's steps", async () => {
  const lab = createWorkerLab();
  await lab.load(FAILOVER);
  await lab.advance(500);
  await lab.do({ kill: 'r1' });
  await lab.seek(50);
  await expect(lab.do({ kill: 'nobody' })).rejects.toThrow('expected one of');
  expect((await lab.recording()).steps).toHaveLength(2);
  await lab.do({ kill: 'r2' });
  expect((await lab.recording()).steps).toEqual([
    { at: 50, kill: 'r2' },
    { at: 100, kill: 'm1' },
  ]);
});

test('a probe that throws stops time and says so, and loading again mends it', async () => {
  const lab = createWorkerLab();
  await lab.load(FAILOVER);
  await lab.play();
  const { playback } = lab.frame(16, { bad: { probe: 'log', query: {} } });
  expect(playback).toMatchObject({
    state: 'faulted',
    fault: { text: expect.stringContaining('TypeError'), isLimit: false },
  });
  await lab.restart();
  expect(lab.frame(0, {}).playback).toMatchObject({ state: 'paused', fault: undefined });
});

test('a replay that only a view wants gives way to a call', async () => {
  const lab = createWorkerLab();
  await lab.load({ ...FAILOVER, steps: [], load: [{ rate: 2000 }] });
  await lab.advance(30_000);
  await lab.seek(29_000);
  const questions = { keys: { probe: 'keys', query: { node: 'm1', pattern: '' } } };
  expect(lab.frame(0, questions).isReplayDue).toBe(true);
  await lab.now();
  expect(lab.frame(0, questions).answers).toEqual({});
  await lab.seek(30_000);
  expect(lab.frame(0, questions).answers.keys.keyCount).toBeGreaterThan(0);
});

test('a run is restored though a node that a later step names was removed by hand', async () => {
  const [lab, restored] = [createWorkerLab(), createWorkerLab()];
  await lab.load({
    ...FAILOVER,
    steps: [
      { at: 100, kill: 'r1' },
      { at: 200, kill: 'r2' },
    ],
  });
  await lab.do({ remove: 'r1' });
  await restored.restore(applyPatch(undefined, lab.frame(0, {})).kept, 1000, false);
  await lab.advance(1000);
  expect(await restored.digest()).toBe(await lab.digest());
});

test('the news at the playhead is in the frame, however much has come since', async () => {
  const lab = createWorkerLab();
  const steps = Array.from({ length: 1500 }, (_, index) => ({ at: 10 * index, shiftClock: 'm1', by: 1 }));
  await lab.load({ version: 1, topology: { mode: 'standalone' }, steps });
  await lab.advance(20_000);
  let frame;
  for (const atMs of [14_990, 50, 7000, 12_000]) {
    await lab.seek(atMs);
    frame = applyPatch(frame, lab.frame(0, {}));
    expect(frame.events.length).toBe(1000);
    expect(frame.events.findLast((event) => event.step && event.atMs <= atMs).atMs).toBe(atMs);
  }
});

test('a run of many commands is restored', async () => {
  const [lab, restored] = [createWorkerLab(), createWorkerLab()];
  const steps = Array.from({ length: 20_000 }, (_, at) => ({ at, run: 'INCR n', node: 'm1' }));
  await lab.load({ version: 1, topology: { mode: 'standalone' }, steps });
  await lab.do({ run: 'INCR n', node: 'm1' });
  await restored.restore(applyPatch(undefined, lab.frame(0, {})).kept, 0, false);
  await restored.advance(20_000);
  expect(await restored.command('m1', ['GET', 'n'])).toBe('20001');
});

test('a server that dies at time 0 has a tape', async () => {
  const lab = createWorkerLab();
  await lab.load({ ...FAILOVER, steps: [{ at: 0, kill: 'm1' }] });
  const { answers } = lab.frame(0, { tapes: { probe: 'tapes', query: { members: ['m1'] } } });
  expect(answers.tapes.m1).toMatchObject({ role: 'master' });
});
