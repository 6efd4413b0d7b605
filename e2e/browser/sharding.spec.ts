import type { Page } from '@playwright/test';
import { button, expect, expectAccessible, test } from './fixture.ts';

const scheme = (page: Page, name: string) =>
  page.getByRole('region', { name: new RegExp(`^${name}( \\(|$)`) });
const figure = (page: Page, name: string) => scheme(page, name).locator('.big-figure');

test.beforeEach(({ page }) => page.emulateMedia({ reducedMotion: 'reduce' }));

test('how many keys miss from 3 nodes to 4 under each scheme, and how a bare ring cascades', async ({
  page,
}) => {
  await page.goto('#/ring');
  await button(page, 'Add a node').click();
  await expect(figure(page, 'Modulo')).toContainText('9 of 12 keys miss');
  await expect(scheme(page, 'Modulo').locator('[data-fate=miss]')).toHaveCount(9);
  await expect(scheme(page, 'Hash ring').locator('[data-fate=miss]')).toHaveText(['ada', 'eli']);
  await expect(figure(page, 'Hash slots')).toContainText(/0 of 12 keys miss3 moved/);

  await page.getByRole('slider').press('End');
  await button(page, 'More').click();
  const virtualNodes = page.getByRole('slider', { name: 'Virtual nodes' });
  await virtualNodes.press('End');
  await expect(figure(page, 'Modulo')).toContainText(/7[4-6]% keys miss/);
  await expect(figure(page, 'Hash ring')).toContainText(/2[2-8]% keys miss/);
  await expect(figure(page, 'Hash slots')).toContainText(/2[4-6]% moved/);
  await expectAccessible(page);

  await virtualNodes.press('Home');
  await page.getByRole('checkbox').check();
  await button(page, 'Start again with 6 nodes').click();
  await button(page, 'Kill m1').click();
  await expect(scheme(page, 'Hash ring')).toContainText('Overloaded and down');
  await expect(figure(page, 'Hash slots')).toContainText('Its replica r1 takes over');
});

test('a node is dragged or moved by key, a typed key is routed, and all survives Back and reload', async ({
  page,
}) => {
  await page.goto('#/ring');
  const missing = scheme(page, 'Hash ring').locator('[data-fate=miss]');
  await page.getByRole('option', { name: /^m1/ }).hover();
  await page.mouse.down();
  await scheme(page, 'Hash ring').getByText('lou').hover({ force: true });
  await expect(missing).toContainText(['ada', 'don', 'eli']);
  await page.mouse.up();
  await expect(figure(page, 'Modulo')).toContainText('0 of 12');
  await button(page, 'More').click();
  await button(page, 'Undo the last change').click();

  const ring = page.getByRole('listbox');
  for (const key of ['ArrowUp', 'ArrowRight', 'ArrowRight', 'ArrowRight']) await ring.press(key);
  await page.getByRole('textbox').fill('{b}:1');
  const expectSame = async () => {
    await expect(missing).toHaveText(['jan', 'kai']);
    await expect(scheme(page, 'Hash slots')).toContainText(
      /CRC16\(b\) = \d+, mod 16384 = slot 3300\. The table says m1/,
    );
    await expect(button(page, 'Kill m3')).toBeVisible();
  };
  await expectSame();
  await page.getByRole('link', { name: 'Learn' }).click();
  await page.goBack();
  await expectSame();
  await page.reload();
  await expectSame();
});

test('the lesson’s picture can be saved as an image', async ({ page }) => {
  await page.goto('#/lesson/hash-ring');
  await expect(scheme(page, 'Modulo')).toContainText('ada');
  await button(page, 'Share').click();
  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'View as an image' }).click();
  expect((await saving).suggestedFilename()).toBe('redscope-sharding.png');
});
