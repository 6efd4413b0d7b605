import { button, expect, test, WITHOUT_DETAILS } from './fixture.ts';

test.use(WITHOUT_DETAILS);

test('one click strands the price on a cut-off master, and healing loses it', async ({
  page,
  open,
  node,
}) => {
  const lab = await open();
  await lab.pause();
  await lab.seek(0);
  await lab.advance(2500);
  await expect(node('r1')).toContainText('price = 3 copied');
  await expect(page.locator('.stage')).not.toContainText('CPU');
  await button(page, 'More').click();
  await button(page, 'Cut off the master with its clients').click();
  await lab.advance(3000);
  await expect(node('m1')).toContainText('price = 6 stranded');
  await expect(node('r1')).toContainText('price = 3 behind');
  await button(page, 'Why no failover yet?').click();
  await expect(page.getByRole('region', { name: 'Why no failover yet?' })).toContainText('of silence');
  await page.keyboard.press('Escape');

  await lab.advance(6000);
  await button(page, 'Heal the network').click();
  await lab.advance(25_000);
  await expect(node('m1')).toContainText(/4–\d+ lost/);
  await expect(page.locator('.stage-costs')).toContainText(/[1-9][\d,]* writes lost/);
  const [, count] = /([\d,]+) writes lost/.exec(await page.locator('.stage-costs').innerText());
  await expect(node('m1')).toContainText(`among ${count} lost writes`);
  await expect(page.locator('.narration')).toContainText(`m1 said OK to ${count} writes that`);
  await page.reload();
  await expect(node('m1')).toContainText(/4–\d+ lost/);
});

test('while it plays, a write is seen to reach a replica before the replica shows it', async ({
  page,
  open,
}) => {
  await open();
  const sight = await page.waitForFunction(() => {
    const value = (name) =>
      Number(document.querySelector(`[data-node="${name}"] .node-value b`)?.textContent);
    const label = document.querySelector('.flight-label')?.textContent;
    return value('m1') === value('r1') + 1 && label && { label, value: value('m1') };
  });
  const { label, value } = (await sight.jsonValue()) as { label: string; value: number };
  expect(label).toBe(`SET price ${value}`);
});

test('another key can be watched, and the slider keeps what was done', async ({ page, open, node }) => {
  const lab = await open('cluster');
  await lab.pause();
  await lab.advance(2000);
  await expect(node('m2')).toContainText('other keys');
  await lab.do({ run: 'SET cost 7', node: 'm2' });
  await lab.advance(500);
  await button(page, 'More').click();
  await page.getByLabel('Key on the cards').fill('cost');
  await page.keyboard.press('Enter');
  await expect(node('r2')).toContainText('cost = 7 copied');

  await button(page, 'Kill m2').click();
  await page.locator('.size-slider input').press('ArrowRight');
  await expect(page.locator('[data-node]')).toHaveCount(9);
  await expect(node('m2')).toHaveAttribute('data-look', 'dead');
});

test('a split vote is one button away, and the scoreboard is under More', async ({ page, open }) => {
  const lab = await open('votes');
  await button(page, 'Split vote').click();
  await expect(page).toHaveURL(/#\/votes\/split$/);
  await expect(button(page, 'No split')).toBeVisible();
  await lab.pause();
  await lab.seek(0);
  await lab.advance(8000);
  for (const name of ['s1', 's2', 's3'])
    await expect(page.getByRole('img', { name: `Votes for ${name}: ${name}`, exact: true })).toBeVisible();
  await expect(page.locator('.ballots-verdict')).toContainText(/Split vote.*must wait \d\.\d\ss/);
  await lab.advance(12_000);
  await expect(page.locator('.ballots-verdict')).toContainText(/round\s2.*s\d wins/);
  await button(page, 'More').click();
  await button(page, 'Scoreboard').click();
  await expect(page.getByRole('region', { name: 'Who leads?' })).toContainText('2 counted, 2 needed');
});

test('with the details open, the findings never push the time axis out of the window', async ({
  page,
  open,
}) => {
  const lab = await open();
  await lab.pause();
  await button(page, 'More').click();
  await button(page, 'Cut off the master with its clients').click();
  await lab.advance(10_000);
  await button(page, 'Heal the network').click();
  await lab.advance(25_000);
  await button(page, 'Details').click();
  await expect(page.locator('.timeline .finding').first()).toBeVisible();
  for (const width of [1280, 1024]) {
    await page.setViewportSize({ width, height: 720 });
    await expect(page.getByRole('slider', { name: 'Timeline' })).toBeInViewport({ ratio: 1 });
  }
});
