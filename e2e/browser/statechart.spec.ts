import { expect, expectAccessible, test } from './fixture.ts';

const CLUSTER = {
  version: 1,
  topology: { mode: 'cluster', config: { 'cluster-node-timeout': 2000 } },
  steps: [{ at: 0, kill: 'm1' }],
};

test("a chart lists the live state's rules, and those of any state that is chosen", async ({
  page,
  open,
}) => {
  await page.setViewportSize({ width: 1440, height: 900 });
  const lab = await open();
  await lab.load(CLUSTER);
  await lab.advance(10_000);
  const { at } = (await lab.logs()).find(({ text }) => text.startsWith('Start of election delayed'));
  await lab.seek(at + 200);
  await page.getByRole('tab', { name: 'Votes' }).click();
  const rules = page.getByRole('list', { name: /^Rules of/ });
  await expect(rules).toContainText('Its wait is over → canvassing');

  await page.getByRole('button', { name: 'canvassing' }).click();
  await expect(rules).toContainText('Most of the masters with slots have voted for it → master');
  await expect(page.locator('.statechart-state[data-live="true"]')).toHaveText('waiting');
  await expectAccessible(page);

  // Space chooses the state that has the focus, and does not start playback.
  await page.keyboard.press('Tab');
  await page.keyboard.press('Space');
  await expect(page.getByRole('list', { name: /^Rules of expired/ })).toBeVisible();
  expect(await lab.now()).toBeCloseTo(at + 200);

  await page.getByRole('button', { name: 'Back to waiting' }).click();
  await expect(rules).toContainText('Its wait is over → canvassing');

  // In a low window they open on request, over the view.
  await page.setViewportSize({ width: 1280, height: 720 });
  await page.getByRole('button', { name: 'Hide its rules' }).click();
  await expect(rules).toBeHidden();
  await page.getByRole('button', { name: 'Show its rules' }).click();
  await expect(rules).toBeInViewport({ ratio: 1 });
});
