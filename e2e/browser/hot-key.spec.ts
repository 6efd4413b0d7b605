import type { Page } from '@playwright/test';
import { labOf } from '../../dist/playwright.js';
import { button, expect, test, WITHOUT_DETAILS } from './fixture.ts';

test.use(WITHOUT_DETAILS);

const open = (page: Page, route: string) => page.goto(`./?paused#/${route}`).then(() => labOf(page));
const figure = (page: Page) => page.locator('.hot-key .big-figure');
const count = async (page: Page) => Number((await figure(page).locator('b').innerText()).replace(',', ''));
const lane = (page: Page, name: string) => page.locator(`[data-lane="${name}"]`);

test('a hot key jams one master, and a new shard takes keys without helping', async ({ page }) => {
  const lab = await open(page, 'hot-key');
  await lab.advance(4000);
  await button(page, 'Heat a key').click();
  await lab.advance(5000);
  await expect(figure(page)).toContainText('requests wait for m2');
  await expect(lane(page, 'm2')).toContainText(/100% busy.*serves post:today.*key:\d is stuck behind them/);
  await expect(lane(page, 'm1')).toContainText(/busy\d\d\sms/);

  await button(page, 'Add a shard').click();
  await expect(button(page, 'Add a shard')).toBeDisabled();
  await lab.advance(20_000);
  expect(await lab.command('m4', ['DBSIZE'])).toBeGreaterThan(0);
  await expect(page.locator('.hot-key-notes')).toContainText('No help');
  expect(await count(page)).toBeGreaterThan(70);

  await page.reload();
  await expect(page.locator('.hot-key-notes')).toContainText('No help');
  await (await labOf(page)).seek(3000);
  await expect(button(page, 'Heat a key')).toBeVisible();
  await expect(lane(page, 'm4')).toHaveCount(0);
});

for (const [remedy, price] of [
  ['Read from replicas', '2 more servers'],
  ['Copy the key', 'each update is 7 writes'],
  ['Local cache', /\d+% of answers are out of date/],
] as const)
  test(`${remedy} clears the queue at a price, until it is dropped`, async ({ page }) => {
    const lab = await open(page, 'hot-key');
    const choose = async (name: string) => {
      await button(page, 'Remedy').click();
      await button(page, name).click();
      await lab.advance(8000);
    };
    await button(page, 'Heat a key').click();
    await lab.advance(5000);
    await choose(remedy);
    await expect(page.locator('.hot-key-notes')).toContainText(price);
    await expect(page.locator('[data-jammed]')).toHaveCount(0);
    await choose('No remedy');
    await expect(figure(page)).toContainText('requests wait for m2');
  });

test('the slider keeps the rush going at another size, and a frozen master is not called overloaded', async ({
  page,
}) => {
  const lab = await open(page, 'hot-key');
  await button(page, 'Heat a key').click();
  await lab.advance(5000);
  await page.locator('.size-slider input').press('End');
  await expect.poll(() => count(page)).toBeGreaterThan(3000);
  await lab.do({ pause: 'm2' });
  await lab.advance(1000);
  await expect(page.locator('.narration')).toContainText('m2 is not running');
});

test('the view finds the hot key of the shop by itself', async ({ page }) => {
  const lab = await open(page, 'cache/hot-key');
  await lab.show('hot-key');
  await lab.advance(3000);
  await expect(lane(page, 'm3').first()).toContainText('item:1');
});
