import { expect, test } from 'vitest';
import { readScenario } from '../../lab/scenario/read.ts';
import { SYNC_LAB } from '../../lessons/sync.ts';
import { applyPatch } from '../../worker/frame.ts';
import { createWorkerLab } from '../../worker/worker-lab.ts';
import { rerunOf } from './rerun.ts';

const WRITTEN = `# Tuesday's class
version: 1
topology:
  # No sentinels yet.
  mode: replication
  replicas: 1 # ask them to guess
load:
  # The till
  - { name: shop, rate: 5, ttl: 1m }
`;

async function open(source: unknown) {
  const lab = createWorkerLab();
  let frame;
  await lab.load(source);
  const rerun = async (settings, adapt?) => {
    frame = applyPatch(frame, lab.frame(0, {})!);
    const run = { kept: frame.kept, show: { at: frame.nowMs }, isPlaying: false };
    const { kept, show } = rerunOf(run, settings, adapt);
    await lab.restore(kept, show.at!, false);
  };
  return { lab, rerun };
}

test('the text of a scenario follows its new settings, with every comment', async () => {
  const { lab, rerun } = await open(WRITTEN);
  await rerun({ topology: { replicas: 3 } });
  await rerun({ load: [{ name: 'shop', rate: 9, ttl: 60_000 }] });
  expect(await lab.recordingAsYaml()).toBe(WRITTEN.replace('replicas: 1', 'replicas: 3').replace('5', '9'));
});

test.each([
  ['grouping on hosts', (lab) => lab.rebuild({ hosts: { m1: 'a', r1: 'a' } })],
  [
    'going on with a what-if',
    (lab) => lab.setWhatIf({ setting: 'replicas', value: 2 }).then(() => lab.adoptVariant('what-if')),
  ],
])('%s keeps the comments too', async (_, change) => {
  const { lab } = await open(WRITTEN);
  await change(lab);
  const text = await lab.recordingAsYaml();
  expect(text).not.toBe(WRITTEN);
  expect(text.match(/#.*/g)).toEqual(WRITTEN.match(/#.*/g));
  expect({ steps: [], ...(await readScenario(text)) }).toEqual(await lab.recording());
});

test.each([
  ['no steps', WRITTEN, 15_000],
  ['steps at time 0 only', SYNC_LAB, 15_000],
  ['a later step', `${WRITTEN}steps: [{ at: 40s, kill: m1 }]`, 60_000],
  ['a variant with a step', `${WRITTEN}variants: [{ name: a, steps: [{ at: 40s, kill: m1 }] }]`, 60_000],
])('a minute of waiting, in a scenario with %s', async (_, source, killedAtMs) => {
  const { lab, rerun } = await open(source);
  await lab.advance(60_000);
  await lab.do({ kill: 'r1' });
  await lab.advance(2000);
  await rerun({ seed: 2 });
  expect((await lab.recording()).steps!.at(-1)).toEqual({ at: killedAtMs, kill: 'r1' });
  expect(await lab.now()).toBe(killedAtMs + 2000);
});

test('a what-if about a step is still about that step', async () => {
  const { lab, rerun } = await open(WRITTEN);
  await lab.advance(20_000);
  await lab.do({ hotKey: 'a', rate: 10 });
  await lab.setWhatIf({ step: { at: 20_000, hotKey: 'a', rate: 10 } });
  await rerun({ seed: 2 }, (step) => ({ ...step, rate: 40 }));
  const { steps, variants } = await lab.recording();
  expect(steps).toEqual([{ at: 20_000, hotKey: 'a', rate: 40 }]);
  expect(variants![0].without).toEqual(steps);
});
