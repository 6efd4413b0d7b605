import { expect, test } from 'vitest';
import { applyPatch } from './frame.ts';
import { Session } from './session.ts';

const FAILOVER = {
  version: 1,
  topology: { mode: 'sentinel', sentinelConfig: { 'down-after-milliseconds': 30_000 } },
  steps: [{ at: 100, kill: 'm1' }],
};

test('the automatic speed hurries through the wait, slows for the vote, and changes nothing', async () => {
  const [watched, unwatched] = [new Session(), new Session()];
  for (const session of [watched, unwatched]) await session.load(FAILOVER);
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
      const session = new Session();
      await session.load({ version: 1, topology, steps: [{ at, kill: 'm1' }] });
      await session.advance(at);
      await session.play();
      let frameCount = 0;
      while (session.frame(100, {}).nowMs < at + 5000 && frameCount < 1000) frameCount++;
      expect(frameCount).toBeLessThan(1000);
    }
  },
);

test("acting in the past drops what was done by hand later, and keeps the scenario's steps", async () => {
  const session = new Session();
  await session.load(FAILOVER);
  await session.advance(500);
  await session.do({ kill: 'r1' });
  await session.seek(50);
  await expect(session.do({ kill: 'nobody' })).rejects.toThrow('expected one of');
  expect((await session.recording()).steps).toHaveLength(2);
  await session.do({ kill: 'r2' });
  expect((await session.recording()).steps).toEqual([
    { at: 50, kill: 'r2' },
    { at: 100, kill: 'm1' },
  ]);
});

test('a probe that throws stops time and says so, and loading again mends it', async () => {
  const session = new Session();
  await session.load(FAILOVER);
  await session.play();
  const { playback } = session.frame(16, { bad: { probe: 'log', query: {} } });
  expect(playback).toMatchObject({
    state: 'faulted',
    fault: { text: expect.stringContaining('TypeError'), isLimit: false },
  });
  await session.restart();
  expect(session.frame(0, {}).playback).toMatchObject({ state: 'paused', fault: undefined });
});

test('a replay that only a view wants gives way to a call', async () => {
  const session = new Session();
  await session.load({ ...FAILOVER, steps: [], load: [{ rate: 2000 }] });
  await session.advance(30_000);
  await session.seek(29_000);
  const questions = { keys: { probe: 'keys', query: { node: 'm1', pattern: '' } } };
  expect(session.frame(0, questions).isReplayDue).toBe(true);
  await session.now();
  expect(session.frame(0, questions).answers).toEqual({});
  await session.seek(30_000);
  expect(session.frame(0, questions).answers.keys.keyCount).toBeGreaterThan(0);
});

test('a run is restored though a node that a later step names was removed by hand', async () => {
  const [session, restored] = [new Session(), new Session()];
  await session.load({
    ...FAILOVER,
    steps: [
      { at: 100, kill: 'r1' },
      { at: 200, kill: 'r2' },
    ],
  });
  await session.do({ remove: 'r1' });
  await restored.restore(session.frame(0, {}).kept, 1000, false);
  await session.advance(1000);
  expect(await restored.digest()).toBe(await session.digest());
});

test('the news at the playhead is in the frame, however much has come since', async () => {
  const session = new Session();
  const steps = Array.from({ length: 1500 }, (_, index) => ({ at: 10 * index, shiftClock: 'm1', by: 1 }));
  await session.load({ version: 1, topology: { mode: 'standalone' }, steps });
  await session.advance(20_000);
  let frame;
  for (const atMs of [14_990, 50, 7000, 12_000]) {
    await session.seek(atMs);
    frame = applyPatch(frame, session.frame(0, {}));
    expect(frame.events.length).toBe(1000);
    expect(frame.events.findLast((event) => event.step && event.atMs <= atMs).atMs).toBe(atMs);
  }
});

test('a run of many commands is restored', async () => {
  const [session, restored] = [new Session(), new Session()];
  const steps = Array.from({ length: 20_000 }, (_, at) => ({ at, run: 'INCR n', node: 'm1' }));
  await session.load({ version: 1, topology: { mode: 'standalone' }, steps });
  await session.do({ run: 'INCR n', node: 'm1' });
  await restored.restore(session.frame(0, {}).kept, 0, false);
  await restored.advance(20_000);
  expect(await restored.command('m1', ['GET', 'n'])).toBe('20001');
});

test('a server that dies at time 0 has a tape', async () => {
  const session = new Session();
  await session.load({ ...FAILOVER, steps: [{ at: 0, kill: 'm1' }] });
  const { answers } = session.frame(0, { tapes: { probe: 'tapes', query: { members: ['m1'] } } });
  expect(answers.tapes.m1).toMatchObject({ role: 'master' });
});
