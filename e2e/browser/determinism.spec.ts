import { createLab } from '../../dist/index.js';
import { expect, test } from './fixture.ts';

const scenarioOf = (mode: string) => ({
  version: 1,
  seed: 11,
  topology: {
    mode,
    ...(mode === 'cluster'
      ? { config: { 'cluster-node-timeout': 2000 } }
      : { sentinelConfig: { 'down-after-milliseconds': 2000 } }),
  },
  load: [{ name: 'shop', rate: 300, zipf: 1 }],
  steps: [
    { at: '1s', kill: 'm1' },
    { at: '2s', run: 'EVAL "return math.random(100)" 0', node: 'r1' },
    { at: '7s', restart: 'm1' },
  ],
});

async function digestInNode(scenario, untilMs: number): Promise<string> {
  const lab = await createLab(scenario);
  await lab.advance(untilMs);
  return lab.digest();
}

for (const mode of ['sentinel', 'cluster']) {
  test(`${mode}: one digest in Node and in Chromium, at any step size or speed`, async ({ open }) => {
    const scenario = scenarioOf(mode);
    const expected = await digestInNode(scenario, 12_000);
    const lab = await open('playground');

    await lab.load(scenario);
    for (const stepMs of [0.5, 999.5, 3333, 7667]) await lab.advance(stepMs);
    expect(await lab.digest()).toBe(expected);

    await lab.load(scenario);
    await lab.play();
    for (const [speed, untilMs] of [
      [0.01, 1],
      ['auto', 500],
      [20, 12_000],
    ] as const) {
      await lab.setSpeed(speed);
      await expect.poll(() => lab.now(), { intervals: [50] }).toBeGreaterThan(untilMs);
    }
    await lab.pause();
    expect(await lab.digest()).toBe(await digestInNode(scenario, await lab.now()));
    await lab.seek(12_000);
    expect(await lab.digest()).toBe(expected);
  });
}

test('a run driven by hand replays to the same digest, a new future included', async ({
  page,
  open,
  node,
}) => {
  const lab = await open();
  await lab.setSpeed(10);
  await page.getByRole('button', { name: 'Kill m1' }).click();
  await expect(page.locator('[data-node^="r"][data-role="master"]')).toHaveCount(1);
  await page.getByRole('button', { name: 'Restart m1' }).click();
  await lab.command('r1', ['SET', 'by', 'hand']);
  await lab.pause();
  expect(await lab.digest()).toBe(await digestInNode(await lab.recording(), await lab.now()));

  const [{ at: killedAtMs }] = (await lab.recording()).steps;
  await lab.seek(killedAtMs + 1000);
  await lab.do({ kill: 'r2' });
  await lab.advance(8000);
  await expect(node('r1')).toHaveAttribute('data-role', 'master');
  const recording = await lab.recording();
  expect(recording.steps.map((step) => step.kill)).toEqual(['m1', 'r2']);
  expect(await lab.digest()).toBe(await digestInNode(recording, await lab.now()));
});
