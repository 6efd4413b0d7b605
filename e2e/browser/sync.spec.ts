import type { Page } from '@playwright/test';
import { labOf } from '../../dist/playwright.js';
import { button, expect, test, WITHOUT_DETAILS } from './fixture.ts';

test.use(WITHOUT_DETAILS);

const open = (page: Page) => page.goto('./?paused#/sync').then(() => labOf(page));
const result = (page: Page, kind: string) => page.locator(`.sync-results [data-kind="${kind}"]`);

test('a short break is mended from the backlog and a long one by a snapshot, and both stay', async ({
  page,
}) => {
  const lab = await open(page);
  await lab.advance(8000);
  await button(page, 'Break the link for 2 s').click();
  await lab.advance(1900);
  await expect(page.locator('.sync')).toContainText('All are still in the backlog');
  await lab.advance(2000);
  await expect(result(page, 'partial')).toContainText(/60\skB sent.*3 writes/);
  await expect(result(page, 'full')).toContainText('None yet');

  await button(page, 'Break it for 10 s').click();
  await lab.advance(9900);
  await expect(page.locator('.sync')).toContainText(/\d+ of them have fallen out of the backlog/);
  await lab.advance(1500);
  const goneCount = await page.locator('.sync-write[data-look="lost"]').count();
  await expect(result(page, 'full')).toContainText(`because ${goneCount} missed writes had left`);
  await lab.advance(3500);
  await page.reload();
  await expect(result(page, 'full')).toContainText(
    /1\.2\sMB sent.*All 60 keys, because \d+ missed writes had left/,
  );
  await expect(result(page, 'partial')).toContainText(/60\skB/);
  const again = await labOf(page);
  expect(await again.command('m1', ['INFO', 'stats'])).toContain('sync_partial_ok:1');
  await again.seek(5000);
  await expect(result(page, 'partial')).toContainText('None yet');
});

test('Auto lingers on the question and on the answer', async ({ page }) => {
  const lab = await open(page);
  await lab.advance(4000);
  await button(page, 'Break the link for 2 s').click();
  await lab.advance(1900);
  await lab.play();
  await expect(page.locator('.sync-dialogue')).toContainText(/Can I continue after write \d+\?/);
  await expect(page.locator('.sync-dialogue')).toContainText('Yes, the rest is in my backlog.');
});

test('a replica that lost its disk is told so, at another size too', async ({ page }) => {
  const lab = await open(page);
  await lab.advance(3000);
  await lab.do({ restart: 'r1', wipe: true });
  await lab.advance(6000);
  await expect(result(page, 'full')).toContainText('All 60 keys, because it had nothing to continue from.');
  await page.locator('.size-slider input').press('ArrowRight');
  await expect(result(page, 'full')).toContainText('All 300 keys');
});
