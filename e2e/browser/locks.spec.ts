import { expect, expectAccessible, test } from './fixture.ts';

test('a frozen holder damages the store, and with fencing is refused', async ({ page, open }) => {
  const lab = await open('locks');
  const counts = page.locator('.locks dd');
  for (const [fencing, expected] of [
    ['none', ['2', '1', '0']],
    ['sequence', ['2', '0', '1']],
  ] as const) {
    await lab.load({ version: 1, topology: { mode: 'standalone' }, locks: { kind: 'lua', fencing } });
    await page.getByRole('button', { name: 'Freeze', exact: true }).click();
    await lab.advance(8000);
    await expect(page.getByRole('button', { name: 'w1 no lease' })).toBeVisible();
    await expect(page.getByRole('button', { name: /store\.WRITE/ })).toContainText('w1');
    await expect(page.locator('.lock-alarm')).toHaveText('2 holders');
    await lab.advance(8000);
    await expect(counts).toHaveText([...expected]);
  }
  await expectAccessible(page);
});

test('a cell of the table opens as the run that it reports', async ({ page, open }) => {
  const lab = await open('locks');
  await page.getByRole('tab', { name: 'Lock against fault' }).click();
  await page.getByRole('button', { name: 'SETNX, Holder crashes: stuck' }).click();
  await expect(page.getByRole('combobox', { name: 'Lock', exact: true })).toHaveValue('setnx');
  await lab.seek(20_000);
  await expect(page.locator('.lock-alarm')).toHaveText('stuck');
});
