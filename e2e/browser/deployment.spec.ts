import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { expect, expectAccessible, test } from './fixture.ts';

const SENTINEL_CONF = `sentinel monitor shop 10.0.0.1 6379 1
sentinel auth-pass shop hunter2
sentinel down-after-milliseconds shop 2000
sentinel failover-timeout shop 2000
sentinel known-replica shop 10.0.0.2 6379`;

test('a deployment is imported, moved, drilled, exported and opened in the lab', async ({ page, node }) => {
  test.slow();
  await page.goto('#/import');
  await page
    .getByLabel('Choose files')
    .setInputFiles({ name: 'sentinel.conf', mimeType: 'text/plain', buffer: Buffer.from(SENTINEL_CONF) });
  await page.getByLabel('Host of r1').selectOption('10.0.0.1');
  const row = page.getByRole('row', { name: /^Host 10.0.0.1/ });
  await expect(row).toContainText('m1 was lost with every replica', { timeout: 30_000 });

  await page.getByLabel('Or paste one here').fill('appendfsync yes');
  await page.getByRole('button', { name: 'Add pasted text' }).click();
  await expect(page.getByRole('alert')).toContainText('Redis would refuse to start');
  await expect(page.getByLabel('Host of r1')).toHaveValue('10.0.0.1');
  await expectAccessible(page);

  const saving = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export for real Redis' }).click();
  const config = Buffer.from(
    unzipSync(readFileSync(await (await saving).path()))['s1/sentinel.conf'],
  ).toString();
  expect(config).toContain('sentinel monitor shop 127.0.0.1 7001 1');
  expect(config).not.toContain('hunter2');

  await row.getByRole('button').click();
  await expect(node('r1')).toBeVisible();
  const { steps } = await page.evaluate(() => window.redscope.recording());
  expect(steps).toEqual([{ at: 5000, powerOff: '10.0.0.1' }]);
});
