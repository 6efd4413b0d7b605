import { expect, expectAccessible, test } from './fixture.ts';

test('expiring everything kills the database, but not the one beside it with jitter', async ({
  page,
  open,
}) => {
  const lab = await open('cache');
  await lab.pause();
  await page.getByRole('button', { name: 'Expire everything' }).click();
  const [plain, jittered] = ['No remedy', 'TTL jitter'].map((name) => page.getByRole('region', { name }));
  await lab.advance(3300);
  await expect(plain).toContainText('for callers who left');
  await lab.advance(1000);
  await expect(plain).toContainText('Dead');
  await expect(page.getByText('runs out of memory with 8,000 queries waiting')).toBeVisible();
  await expect(jittered).toContainText('0 waiting');
  await expect(jittered.locator('[data-figure="errors"] dd')).toHaveText('0');
  await expectAccessible(page);
});

test('a remedy chosen afterwards meets the same breakdown, and shows what it sent', async ({
  page,
  open,
}) => {
  const lab = await open('cache/breakdown');
  await lab.pause();
  await lab.seek(3500);
  const queriesWith = (name: string) =>
    page.getByRole('region', { name }).locator('[data-figure="queries"] dd');
  await expect(queriesWith('Distributed mutex')).toHaveText('1');
  await page.getByRole('tab', { name: 'Commands' }).click();
  await expect(page.getByRole('tabpanel', { name: 'Commands' })).toContainText(
    /SET lock:item:1 \w+ NX PX.*redis\.call/s,
  );

  await page.getByRole('tab', { name: 'Flow' }).click();
  await page.getByRole('button', { name: 'Distributed mutex' }).click();
  await page.getByRole('checkbox', { name: 'Distributed mutex' }).click();
  await expect(page.getByRole('checkbox', { name: 'Distributed mutex' })).not.toBeChecked();
  await page.getByRole('checkbox', { name: 'Per-process mutex' }).click();
  await expect(queriesWith('Per-process mutex')).toHaveText('3');
  await lab.seek(2000);
  await expect(queriesWith('Per-process mutex')).toHaveText('0');
});

const rowOf = (page, name: string) => page.getByRole('row').filter({ hasText: name });
const figureIn = async (row, name: string) =>
  Number((await row.locator(`[data-figure="${name}"]`).innerText()).replace(/[,%]/g, ''));

test('Compare accounts for the callers that shedding drops', async ({ page, open }) => {
  const lab = await open('cache/avalanche');
  await lab.pause();
  await lab.seek(4500);
  await page.getByRole('tab', { name: 'Compare' }).click();
  const [plain, shed] = [rowOf(page, 'No remedy'), rowOf(page, 'Shed load')];
  await expect(shed.locator('[data-figure="refused"]')).toHaveText(/^2,\d{3}$/, { timeout: 60_000 });
  const parts = await Promise.all(
    ['served', 'refused', 'errors', 'waiting'].map((name) => figureIn(shed, name)),
  );
  expect(parts.reduce((sum, part) => sum + part)).toBe(await figureIn(plain, 'callers'));
});

test('a remedy is added to Failover, and Kill Redis then finds its new master', async ({ page, open }) => {
  const lab = await open('cache/redis-dies');
  await lab.pause();
  await lab.seek(500);
  await page.getByRole('tab', { name: 'Compare' }).click();
  await page.getByRole('button', { name: 'Failover' }).click();
  await page.getByRole('tab', { name: 'Flow' }).click();
  await page.getByRole('button', { name: 'Failover' }).click();
  await page.getByRole('checkbox', { name: 'TTL jitter' }).click();
  await page.keyboard.press('Escape');
  const lane = page.getByRole('region', { name: 'Failover + TTL jitter' });
  await lab.seek(5000);
  await expect(lane).toContainText(/(9\d|100)% hits/);
  await page.getByRole('button', { name: 'Start Redis' }).click();
  await page.getByRole('button', { name: 'Kill Redis' }).click();
  await lab.advance(500);
  await expect(lane).toContainText(/(?<!\d)0% hits/);
});

test('the address follows the lab, and its pane and remedies survive Back and reload', async ({
  page,
  open,
}) => {
  await open('cache/breakdown');
  await page.getByRole('button', { name: 'Distributed mutex' }).click();
  await page.getByRole('checkbox', { name: 'TTL jitter' }).click();
  await page.keyboard.press('Escape');
  await page.getByRole('tab', { name: 'Commands' }).click();
  await page.getByRole('button', { name: 'Hot key overload' }).click();
  await expect(page).toHaveURL(/#\/cache\/hot-key$/);
  await expect(page.getByRole('button', { name: 'Hot key overload' })).toHaveAttribute(
    'aria-pressed',
    'true',
  );
  const chosen = page
    .getByRole('tabpanel', { name: 'Commands' })
    .getByRole('button', { name: 'Distributed mutex + TTL jitter' });
  await page.goBack();
  await expect(chosen).toBeVisible();
  await page.reload();
  await expect(chosen).toBeVisible();
});
