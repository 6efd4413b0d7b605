import { expect, expectAccessible, test } from './fixture.ts';

test('what share of keys moves from 3 nodes to 4 under each scheme, and how a bare ring cascades', async ({
  page,
}) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto('#/ring');
  const panel = (name: string) => page.getByRole('region', { name });
  await page.getByRole('button', { name: 'Add a node' }).click();
  await expect(page.getByRole('status')).toContainText('From 3 nodes to 4: with perfectly even shares, 25%');
  await expect(panel('Modulo')).toContainText(/7[4-6]% of keys moved/);
  await expect(panel('Hash ring')).toContainText(/2[2-8]% of keys moved/);
  await expect(panel('Hash slots')).toContainText(/2[4-6]% of keys moved/);
  await expectAccessible(page);

  await page.getByRole('slider').press('Home');
  await page.getByRole('checkbox').check();
  await page.getByRole('button', { name: 'Kill m1' }).click();
  await expect(panel('Hash ring')).toContainText('Overloaded and down');
  await expect(panel('Hash slots')).not.toContainText('Overloaded');
});

test('the caption explains a ring that moves less than an even share, and all survives Back and reload', async ({
  page,
}) => {
  await page.emulateMedia({ reducedMotion: 'reduce' });
  await page.goto('#/ring');
  await page.getByRole('combobox', { name: 'Node', exact: true }).selectOption('m3');
  await page.getByRole('button', { name: 'Kill m3' }).click();
  await page.getByRole('checkbox').check();
  const expectSame = async () => {
    await expect(page.getByRole('region', { name: 'Hash ring' })).toContainText('25% of keys moved');
    await expect(page.getByRole('status')).toContainText(/even shares, 33%.*Hash ring moved fewer/);
    await expect(page.getByRole('checkbox')).toBeChecked();
  };
  await expectSame();
  await page.getByRole('link', { name: 'Lessons' }).click();
  await page.goBack();
  await expectSame();
  await page.reload();
  await expectSame();
});
