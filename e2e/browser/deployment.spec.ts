import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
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

for (const dropped of ['shop/conf/sentinel.conf', 'shop']) {
  test(`dropping ${dropped} imports it, and the stage shows its labels`, async ({
    page,
    context,
    node,
  }, info) => {
    mkdirSync(info.outputPath('shop/conf'), { recursive: true });
    writeFileSync(info.outputPath('shop/conf/sentinel.conf'), SENTINEL_CONF);
    writeFileSync(info.outputPath('shop/logo.png'), '\x89PNG');
    await page.goto('#/import');
    const { x, y } = await page.getByText('Drop files or a folder').boundingBox();
    // Only the browser itself can drop a folder.
    const devtools = await context.newCDPSession(page);
    const data = { items: [], files: [info.outputPath(dropped)], dragOperationsMask: 1 };
    for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
      await devtools.send('Input.dispatchDragEvent', { type, x, y, data });
    await expect(page.locator('.deployment-files li')).toHaveText([
      dropped === 'shop' ? 'shop/conf/sentinel.conf' : 'sentinel.conf',
    ]);
    await expect(page.getByLabel('Host of r1')).toHaveValue('10.0.0.2');
    await page.getByRole('button', { name: 'Open in the lab' }).click();
    await expect(node('r1')).toContainText('10.0.0.2');
  });
}
