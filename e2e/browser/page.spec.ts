import { expectText } from './editor.ts';
import { expect, expectAccessible, test } from './fixture.ts';

test('a bad scenario is refused with its line and field, and the lab runs on as it was', async ({
  page,
  open,
  node,
}) => {
  const lab = await open();
  await lab.do({ kill: 'r2' });
  await lab.pause();
  const before = await lab.digest();

  await page.getByRole('button', { name: 'Scenario' }).click();
  const editor = page.getByRole('textbox', { name: 'Scenario' });
  await expectText(editor, /kill: r2/);
  await editor.fill('version: 1\ntopology:\n  mode: sentinal\n');
  await page.getByRole('button', { name: 'Run it' }).click();
  await expect(page.getByRole('alert')).toHaveText(
    'line 3, topology.mode: expected one of standalone, replication, sentinel, cluster, but found "sentinal"',
  );
  await expect(editor.locator('.line-error')).toHaveText('  mode: sentinal');
  await expect(editor.locator('.note-error')).toHaveAttribute('data-note', /^expected one of standalone/);
  await expectAccessible(page);
  await expect(lab.do({ kill: 'm9' })).rejects.toThrow('expected one of m1, r1, r2, s1, s2, s3, shop');
  expect(await lab.digest()).toBe(before);
  await expect(node('r2')).toHaveAttribute('data-look', 'dead');

  await editor.fill('version: 1\ntopology: { mode: replication, replicas: 3 }\n');
  await page.getByRole('button', { name: 'Run it' }).click();
  await expect(node('r3')).toBeVisible();
});

test('the log shows what Redis logged, up to the playhead', async ({ page, open }) => {
  const lab = await open();
  await lab.pause();
  await lab.do({ kill: 'm1' });
  const killedAtMs = await lab.now();
  await lab.advance(9000);
  await page.getByRole('searchbox').fill('switch-master');
  await expect(page.locator('.log-line')).toHaveCount(3);
  await lab.seek(killedAtMs + 1000);
  await expect(page.locator('.log-line')).toHaveCount(0);
});

test('seen by a sentinel that was cut off, the old master is still the master', async ({
  page,
  open,
  node,
}) => {
  const lab = await open();
  await lab.pause();
  await lab.do({
    cut: [
      ['s1', 'm1'],
      ['s2', 's3', 'r1', 'r2', 'shop'],
    ],
  });
  await lab.advance(12_000);
  await expect(page.locator('[data-role="master"]')).toHaveCount(2);
  await node('s1').getByRole('option').click();
  await page.getByRole('button', { name: 'See as it does' }).click();
  await expect(page.locator('[data-role="master"]')).toHaveAttribute('data-node', 'm1');
  await expect(node('r1')).toContainText('thought down');
});

test('faults and playback work from the keyboard alone', async ({ page, open, node }) => {
  const lab = await open();
  await page.keyboard.press('Space');
  await expect(page.getByRole('button', { name: 'Play' })).toBeVisible();
  await page.getByRole('listbox').focus();
  const r1 = node('r1').getByRole('option');
  for (let count = 0; count < 7 && (await r1.getAttribute('aria-selected')) !== 'true'; count++)
    await page.keyboard.press('ArrowRight');
  await page.keyboard.press('k');
  await expect(node('r1')).toHaveAttribute('data-look', 'dead');

  await page.getByRole('button', { name: 'More' }).press('Enter');
  await page.getByRole('button', { name: 'Shift its clock' }).press('Enter');
  await page.getByRole('textbox', { name: 'Shift by' }).fill('soon');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('alert')).toContainText('Enter a time such as 60s');
  await page.getByRole('textbox', { name: 'Shift by' }).fill('-1h');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'Details' })).toContainText('−1 h 0 min');

  await lab.advance(5000);
  await page.getByRole('slider', { name: 'Timeline' }).press('Home');
  await expect(page.getByRole('timer')).toHaveText('0.000 s');
});

for (const colorScheme of ['light', 'dark'] as const) {
  test(`axe finds nothing wrong mid-failure, in ${colorScheme}`, async ({ page, open }) => {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const lab = await open();
    await lab.pause();
    await lab.do({ kill: 'm1' });
    await lab.advance(5300);
    await expectAccessible(page);
  });
}

test('acting in the past of a long run shows its progress, and cancelling loses nothing', async ({
  page,
  open,
  node,
}) => {
  const lab = await open();
  await lab.load({ version: 1, topology: { mode: 'sentinel' }, load: [{ rate: 2500 }] });
  await lab.advance(120_000);
  const digest = await lab.digest();
  await lab.seek(119_000);
  // Cancelled from inside the page, as a quick machine would finish the replay before a test could.
  const label = await page.evaluate(async () => {
    document.querySelector<HTMLElement>('.action-bar .primary').click();
    while (!document.querySelector('progress')) await new Promise(requestAnimationFrame);
    const remark = document.querySelector('.timeline-remark');
    const { textContent } = remark;
    remark.querySelector('button').click();
    return textContent;
  });
  expect(label).toMatch(/^Replaying\s*Cancel$/);
  await page.getByRole('button', { name: 'To the present' }).click();
  expect(await lab.digest()).toBe(digest);
  await expect(node('m1')).toHaveAttribute('data-look', 'normal');
});

test('steps that are yet to come are on the timeline, even past the end of its axis', async ({
  page,
  open,
}) => {
  const lab = await open();
  const steps = [
    { at: '10s', kill: 'r1' },
    { at: '50s', kill: 'r2' },
  ];
  await lab.load({ version: 1, topology: { mode: 'replication' }, steps });
  const toCome = page.locator('.event-marks text[data-to-come]');
  await expect(toCome).toHaveText(['kill r1', 'kill r2 at 50.0 s →']);
  await lab.advance(31_000);
  await expect(toCome).toHaveText(['kill r2']);
});

test('Next event on a calm lab says that there is none, and leaves time where it was', async ({
  page,
  open,
}) => {
  const lab = await open('playground');
  await lab.pause();
  const nowMs = await lab.now();
  await page.getByRole('button', { name: 'Next event' }).click();
  const remark = page.getByText('Nothing happens in the next 6 min 40 s');
  await expect(remark).toBeVisible();
  expect(await lab.now()).toBe(nowMs);
  await expect(page.getByRole('button', { name: 'To the present' })).toBeHidden();
  await lab.do({ kill: 'm1' });
  await expect(remark).toBeHidden();
});

test('a speed slower than the slider goes is put in words', async ({ page, open }) => {
  const lab = await open();
  await lab.setSpeed(1 / 63_000);
  await expect(page.locator('.timeline-speed > span')).toHaveText('Slow motion');
  await lab.setSpeed(0.01);
  await expect(page.locator('.timeline-speed > span')).toHaveText('100× slower');
});

test('the whole lab fits a screen of 1280 by 720', async ({ page, open }) => {
  await open();
  await expect(page.getByRole('region', { name: 'Timeline' })).toBeInViewport({ ratio: 1 });
});

test('the log draws only its last lines, until the reader scrolls back', async ({ page, open }) => {
  const lab = await open();
  await lab.do({ kill: 'm1' });
  await lab.advance(30_000);
  await lab.do({ restart: 'm1' });
  await lab.advance(30_000);
  await lab.pause();
  const lines = page.locator('.log-line');
  await expect(lines).toHaveCount(50);
  const lastButOne = await lines.nth(-2).textContent();
  await lines.last().hover();
  await page.mouse.wheel(0, -40);
  await expect(lines).toHaveCount((await lab.logs()).length);
  expect(await lines.nth(-2).textContent()).toBe(lastButOne);
  await expect(lines.nth(-4)).toBeInViewport();
  await page.mouse.wheel(0, 500);
  await expect(lines).toHaveCount(50);
  await expect(lines.last()).toBeInViewport();
});
