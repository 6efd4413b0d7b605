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

test('the view shows only what holds after a change of policy, more memory, a kill and a restart', async ({
  page,
  open,
}) => {
  const lab = await open('eviction');
  await lab.pause();
  await lab.seek(12_000);
  const [footer, victim] = [page.locator('.eviction footer'), page.locator('.eviction li[data-role=victim]')];
  await page.getByRole('combobox', { name: 'maxmemory-policy' }).selectOption('volatile-ttl');
  await expect(footer).toContainText(/uses 3\.0.MB of 3\.0.MB|Redis evicts/);
  await page.getByRole('button', { name: 'Next eviction' }).click();
  await expect(footer).toContainText('old policy’s');
  await expect(page.getByRole('region', { name: 'Pool' })).not.toContainText('-');

  const slider = page.getByRole('slider', { name: 'maxmemory', exact: true });
  await slider.fill('12');
  await expect(footer).toContainText(/of 10.MB/);
  await expect(victim).toHaveCount(0);
  await lab.do({ kill: 'm1' });
  await expect(footer).toContainText('m1 is not running');
  await expect(page.locator('.eviction-dots')).toHaveCount(0);
  await lab.do({ restart: 'm1' });
  await lab.advance(300);
  await expect(slider).toHaveAttribute('aria-valuetext', /^3\.0.MB$/);
});

test('a slider springs back, and says why, when the server refuses the setting', async ({ page, open }) => {
  const lab = await open('eviction');
  await lab.pause();
  await lab.command('m1', ['ACL', 'SETUSER', 'default', '-config']);
  const slider = page.getByRole('slider', { name: 'maxmemory-samples' });
  await slider.fill('9');
  await expect(page.getByText('maxmemory-samples was not changed: NOPERM')).toBeVisible();
  await expect(slider).toHaveValue('5');
});
