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
