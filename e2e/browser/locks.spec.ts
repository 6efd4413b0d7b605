import { expect, expectAccessible, test } from './fixture.ts';

test('a frozen holder damages the store, and with fencing is refused', async ({ page, open }) => {
  const lab = await open('locks');
  const counts = page.locator('.locks dd');
  for (const [fencing, expected] of [
    ['none', ['2', '1', '0']],
    ['sequence', ['2', '0', '1']],
  ] as const) {
    await lab.load({ version: 1, topology: { mode: 'standalone' }, locks: { kind: 'lua', fencing } });
    await page.getByRole('button', { name: 'Freeze there' }).click();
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

test('the same fault meets each lock that is chosen, and survives a reload', async ({ page, open }) => {
  const lab = await open('locks');
  await lab.pause();
  await lab.seek(0);
  const counts = page.locator('.locks dd');
  await page.getByRole('button', { name: 'Freeze there' }).click();
  await lab.advance(16_000);
  await expect(counts).toHaveText(['2', '1', '0']);
  const lock = page.getByRole('combobox', { name: 'Lock', exact: true });
  for (const [kind, hasFiveMasters] of [
    ['redlock', true],
    ['watchdog', false],
  ] as const) {
    await lock.selectOption(kind);
    await expect(lock).toHaveValue(kind);
    await expect(page.locator('.lock-label', { hasText: 'm5' })).toHaveCount(Number(hasFiveMasters));
    await expect(counts.first()).not.toHaveText('0');
  }
  await page.getByRole('combobox', { name: 'Fencing' }).selectOption('sequence');
  await expect(counts).toHaveText([/[12]/, '0', '1']);
  await page.reload();
  await expect(lock).toHaveValue('watchdog');
  await expect(counts).toHaveText([/[12]/, '0', '1']);
});

test('a store that checks only writes says so, and can be made to check reads', async ({ page, open }) => {
  const lab = await open('locks');
  await page.getByRole('tab', { name: 'Lock against fault' }).click();
  await page.getByRole('button', { name: /^Fencing, on writes only, Work overruns/ }).click();
  const checksReads = page.getByRole('checkbox', { name: 'Check reads too' });
  await expect(checksReads).not.toBeChecked();
  await lab.pause();
  await lab.seek(13_000);
  await expect(page.locator('.locks dd')).toHaveText(['1', '1', '0']);
  await checksReads.click();
  await expect(page.locator('.locks dd')).toHaveText(['1', '0', '1']);
});
