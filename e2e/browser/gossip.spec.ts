import type { Page } from '@playwright/test';
import { labOf } from '../../dist/playwright.js';
import { button, expect, test, WITHOUT_DETAILS } from './fixture.ts';

test.use(WITHOUT_DETAILS);

const MEET = 'Tell one node of a newcomer';
const figureOn = (page: Page) => page.locator('.big-figure');
const talliesOn = (page: Page) => page.locator('.gossip-tallies');
const captionOn = (page: Page) => page.locator('.narration');

async function openPaused(page: Page) {
  await page.goto('./?paused#/gossip');
  return labOf(page);
}

test('Auto tells how a newcomer becomes known, one telling at a time', async ({ page, open }) => {
  test.slow();
  const lab = await open('gossip');
  await expect(page.locator('.gossip-letter')).toContainText(/From m\d+ to m\d+/);
  await button(page, MEET).click();
  const watching = { polling: 50, timeout: 30_000 };
  for (const words of ['Only m1 knows n1', 'so the news rides along', 'has learned of n1'])
    await page.waitForFunction(
      (text) => document.querySelector('.narration').textContent.includes(text),
      words,
      watching,
    );
  await lab.advance(15_000);
  await expect(figureOn(page)).toContainText('10 of 10 nodes know about n1');
});

test('a second newcomer moves nobody, and its story outlasts a resize and a reload', async ({ page }) => {
  const lab = await openPaused(page);
  const placeOfM4 = () => page.locator('.gossip-inside', { hasText: /^m4$/ }).boundingBox();
  const place = await placeOfM4();
  await button(page, MEET).click();
  await expect(captionOn(page)).toContainText('introduces the newcomer n1 to m1');
  await lab.advance(8000);
  await button(page, MEET).click();
  await expect(figureOn(page)).toContainText('0 of 11 nodes know about n2');
  await lab.advance(10_000);
  await expect(figureOn(page)).toContainText('11 of 11 nodes know about n2');
  expect(await placeOfM4()).toEqual(place);

  await page.locator('.size-slider input').press('ArrowRight');
  await expect(figureOn(page)).toContainText('25 of 25 nodes know about n2');
  await page.reload();
  await expect(figureOn(page)).toContainText('25 of 25 nodes know about n2');
});

test('a dead master is suspected, declared failed by the node that logs it, and cleared', async ({
  page,
}) => {
  const lab = await openPaused(page);
  await button(page, 'Kill a master').click();
  await lab.advance(4000);
  await expect(figureOn(page)).toContainText('0 of 9 nodes agree that m6 failed');
  await expect(talliesOn(page)).toContainText('0 nodes suspect m6');
  await expect(page.locator('.gossip-inside', { hasText: 'n1' })).toHaveCount(0);
  await expect(page.locator('.gossip-label', { hasText: 'waits for m6' })).toHaveCount(9);
  await lab.advance(6000);
  await expect(figureOn(page)).toContainText('9 of 9 nodes agree that m6 failed');
  const [{ node }] = (await lab.logs()).filter(({ text }) => text.startsWith('Marking node'));
  await expect(page.locator(`[data-label="${node}"]`)).toContainText('got 6 reports, and broadcast FAIL');
  await expect(talliesOn(page)).toContainText(
    `${node} got 6 reportsOne node needs 6, a majority of the 10 masters.`,
  );

  await button(page, 'More').click();
  await button(page, 'Bring every node back').click();
  await lab.advance(15_000);
  await expect(captionOn(page)).toHaveText('m6 is back, and no node doubts it.');
});

test('half the masters are too few to declare a failure', async ({ page }) => {
  const lab = await openPaused(page);
  await button(page, 'More').click();
  await button(page, 'Kill half the masters').click();
  await lab.advance(20_000);
  await expect(figureOn(page)).toContainText('0 of 5 nodes agree that m6 failed');
  await expect(talliesOn(page)).toContainText(/Most reports: 5, at m\dOne node needs 6/);
  await expect(captionOn(page)).toContainText('the suspicion never becomes FAIL');
});
