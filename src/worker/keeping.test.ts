import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readScenario } from '../lab/scenario/read.ts';
import { applyPatch } from './frame.ts';
import { applySplice, spliceBetween } from './splice.ts';
import { createWorkerLab } from './worker-lab.ts';

const PLAIN = { version: 1, topology: { mode: 'replication' } };
const WRITTEN = `# Tuesday's class
version: 1
topology: { mode: replication } # two replicas
steps:
  # The late one comes first.
  - { at: 9s, kill: r2 }
  - { at: 1s, run: SET a 1, node: m1 } # warm up
`;

test('a splice turns any list into any other', () => {
  const lists = fc.array(fc.nat(3), { maxLength: 8 });
  fc.assert(
    fc.property(lists, lists, (before, after) => {
      const splice = spliceBetween(before, after);
      expect(splice ? applySplice(before, splice) : before).toEqual(after);
    }),
    { seed: 1 },
  );
});

test('an action sends the page one step, however long the recording is', async () => {
  const lab = createWorkerLab();
  const steps = Array.from({ length: 500 }, (_, at) => ({ at, run: 'INCR n', node: 'm1' }));
  await lab.load({ ...PLAIN, steps });
  await lab.advance(250);
  const first = applyPatch(undefined, lab.frame(0, {}));
  await lab.do({ kill: 'r1' });
  const patch = lab.frame(0, {});
  expect(patch.steps).toEqual({ from: 251, removeCount: 0, added: [{ at: 250, kill: 'r1' }] });
  expect([patch.origin, patch.scenario, patch.kept]).toEqual([undefined, undefined, undefined]);
  expect(applyPatch(first, patch).kept.recording).toEqual(await lab.recording());
});

test.each([1000, 5000])(
  'acting in a run restored up to %i ms drops what was done by hand later',
  async (endMs) => {
    const [lab, restored] = [createWorkerLab(), createWorkerLab()];
    await lab.load({ ...PLAIN, steps: [{ at: 4000, kill: 'r2' }] });
    await lab.advance(3000);
    await lab.do({ kill: 'm1' });
    await restored.restore(applyPatch(undefined, lab.frame(0, {})).kept, 1000, false, endMs);
    expect(restored.frame(0, {})).toMatchObject({ nowMs: 1000, endMs });
    await restored.do({ kill: 'r1' });
    expect((await restored.recording()).steps).toEqual([
      { at: 1000, kill: 'r1' },
      { at: 4000, kill: 'r2' },
    ]);
  },
);

test('a frame counts the edits that it shows, refused ones too', async () => {
  const lab = createWorkerLab();
  await lab.load(PLAIN);
  const doing = lab.do({ kill: 'r1' });
  expect(lab.frame(0, {}).settledEdits).toBe(1);
  await doing;
  await expect(lab.do({ kill: 'nobody' })).rejects.toThrow('expected one of');
  expect(lab.frame(0, {}).settledEdits).toBe(3);
});

test('leaving a run gives up its long calls, begun or not, and no later one', async () => {
  const lab = createWorkerLab();
  await lab.load({ ...PLAIN, load: [{ rate: 1000 }] });
  const long = [lab.advance(86_400_000), lab.advance(86_400_000)].map((call) => call.catch(String));
  lab.abandon();
  await lab.load(PLAIN);
  await lab.advance(60_000);
  expect(await Promise.all(long)).toEqual(['Error: Cancelled', 'Error: Cancelled']);
  expect(await lab.now()).toBe(60_000);
});

test('looking for the next event of a calm lab moves nothing', async () => {
  const lab = createWorkerLab();
  await lab.load({ ...PLAIN, steps: [{ at: 50_000, kill: 'r1' }] });
  await lab.advance(2000);
  const digest = await lab.digest();
  expect(await lab.seekNextEvent(10_000)).toBe(false);
  expect(lab.frame(0, {})).toMatchObject({ nowMs: 2000, endMs: 2000 });
  expect(await lab.digest()).toBe(digest);
  expect(await lab.seekNextEvent(60_000)).toBe(true);
  expect(await lab.now()).toBe(50_000);
});

test('a scenario is written back in its own words, with what was done put in its place', async () => {
  const lab = createWorkerLab();
  await lab.load(WRITTEN);
  await lab.advance(2000);
  expect(await lab.recordingAsYaml()).toBe(WRITTEN);
  await lab.do({ kill: 'r1' });
  expect(await lab.recordingAsYaml()).toBe(`${WRITTEN}  - { at: 2s, kill: r1 }\n`);
  await lab.restart();
  expect(await lab.recordingAsYaml({ at: 5 })).toBe(`${WRITTEN}show:\n  at: 5ms\n`);
});

test.each([
  ['a step that became impossible', WRITTEN, { remove: 'r2' }],
  ['a typed command', WRITTEN, { client: 'console', timeout: '2s', node: 'm1', run: 'SET "a: #" 1' }],
  ['no steps', '# mine\nversion: 1\ntopology: { mode: replication }\n', { kill: 'r1' }],
  ['an empty list', '# mine\nversion: 1\ntopology: { mode: replication }\nsteps: []\n', { kill: 'r1' }],
  ['a code fence', `\`\`\`yaml\n${WRITTEN}\`\`\``, { kill: 'r1' }],
  ['Windows line ends', WRITTEN.replaceAll('\n', '\r\n'), { kill: 'r1' }],
])('text with %s keeps its heading and replays the run', async (_, text, action) => {
  const lab = createWorkerLab();
  await lab.load(text);
  await lab.advance(1234.567891);
  await lab.do(action);
  const written = await lab.recordingAsYaml();
  expect(written).toMatch(/^# (mine|Tuesday)/m);
  expect(await readScenario(written)).toEqual(await lab.recording());
});
