import { expect, expectAccessible, test } from './fixture.ts';

test('stepping shows the key that the engine evicts, under the settings of the sliders', async ({
  page,
  open,
}) => {
  const lab = await open('eviction');
  await lab.pause();
  await lab.seek(10_000);
  await page.getByRole('slider', { name: 'maxmemory-samples' }).fill('9');
  await expect
    .poll(() => lab.command('m1', ['CONFIG', 'GET', 'maxmemory-samples']))
    .toEqual(['maxmemory-samples', '9']);
  const beforeMs = await lab.now();
  // Evictions of one instant are stepped through before time moves.
  while ((await lab.now()) === beforeMs) await page.getByRole('button', { name: 'Next eviction' }).click();
  await expect(page.getByRole('region', { name: 'Sample' }).getByRole('listitem')).toHaveCount(9);
  const victim = await page.locator('.eviction li[data-role=victim] span').innerText();
  await expect(page.locator('.eviction footer')).toContainText(`Redis evicts item:${victim} `);
  await expectAccessible(page);
  expect(await lab.command('m1', ['EXISTS', `item:${victim}`])).toBe(0);
});

test('a scan hurts LRU and not LFU, whatever policy the lab itself is set to', async ({ page, open }) => {
  const lab = await open('eviction');
  await lab.pause();
  await lab.seek(8000);
  await page.getByRole('combobox', { name: 'maxmemory-policy' }).selectOption('allkeys-random');
  await page.getByRole('button', { name: 'Scan', exact: true }).click();
  await lab.advance(3000);
  await page.getByRole('tab', { name: 'Policies side by side' }).click();
  const recent = page.locator('.policies-table td b');
  await expect(recent).toHaveText(Array(11).fill(/%$/), { timeout: 25_000 });
  const [lru, lfu] = (await recent.allInnerTexts()).map(parseFloat);
  expect(lfu - lru).toBeGreaterThan(8);
});
