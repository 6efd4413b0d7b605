import type { Page } from '@playwright/test';
import { labOf } from '../../../dist/playwright.js';
import { button, expect, test } from '../fixture.ts';

/** All that the page has stored, anywhere, as text. */
function storedText(page: Page): Promise<string> {
  return page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const db = (await result(indexedDB.open('redscope'))) as IDBDatabase;
    const records = await result(db.transaction('records').objectStore('records').getAll());
    db.close();
    return JSON.stringify([records, Object.entries(sessionStorage), Object.entries(localStorage)]);
  });
}

test('Import keeps the hosts and the scenario, but no file, password or key, and says so', async ({
  page,
  node,
}) => {
  await page.goto('#/import');
  await page.getByLabel('Choose files').setInputFiles([
    {
      name: 'a.conf',
      mimeType: 'text/plain',
      buffer: Buffer.from('# a private remark\nbind 10.0.0.1\nrequirepass hunter2\nmaxmemory 77mb\n'),
    },
    {
      name: 'b.conf',
      mimeType: 'text/plain',
      buffer: Buffer.from('bind 10.0.0.2\nreplicaof 10.0.0.1 6379\nmasterauth hunter2\n'),
    },
  ]);
  await button(page, 'a.conf').click();
  await page.getByLabel('Content').fill('requirepass swordfish');
  await page.keyboard.press('Escape');
  await button(page, 'a.conf').click();
  await expect(page.getByLabel('Content')).toHaveValue('requirepass swordfish');
  await page.keyboard.press('Escape');
  await page.getByLabel('Or paste').fill('requirepass letmein');
  await page.getByLabel('Host of r1').selectOption('10.0.0.1');
  await page.reload();

  await expect(page.getByLabel('Host of r1')).toHaveValue('10.0.0.1');
  await expect(page.getByText('Your files were not kept')).toBeVisible();
  await page.getByLabel('Host of r1').selectOption({ label: 'new host' });
  await expect(page.getByRole('row', { name: /host-2/ }).first()).toBeVisible();
  await button(page, 'Open in the lab').click();
  await button(page, 'Kill m1').click();
  await page.reload();
  await expect(node('m1')).toHaveAttribute('data-look', 'dead');
  const stored = await storedText(page);
  expect(stored).toContain('77mb');
  expect(stored).not.toMatch(/hunter2|swordfish|letmein|private remark/);
});

test('a dump’s keys are left out unless they are asked for, and are never stored', async ({ page, node }) => {
  // An RDB file of version 3, which has no checksum, with one string.
  const buffer = Buffer.from('REDIS0003\xfe\x00\x00\x06salary\x06123456\xff', 'latin1');
  await page.goto('#/import');
  await page
    .getByLabel('Choose files')
    .setInputFiles({ name: 'dump.rdb', mimeType: 'application/octet-stream', buffer });
  await expect(page.getByLabel('Host of r1')).toBeHidden();
  await expect(page.getByLabel('Host of m1')).toBeVisible();
  await button(page, 'Open in the lab').click();
  expect(await (await labOf(page)).command('m1', ['GET', 'salary'])).toBeNull();
  await page.goBack();
  await page.getByLabel('Include the keys of the dump').check();
  await button(page, 'Open in the lab').click();
  await expect(page.getByRole('note')).toContainText('it is not stored');
  const lab = await labOf(page);
  expect(await lab.command('m1', ['GET', 'salary'])).toBe('123456');
  await lab.do({ kill: 'm1' });
  const { data } = (await lab.recording()).topology.nodes.m1;
  await page.goBack();
  await page.goForward();
  await expect(node('m1')).toHaveAttribute('data-look', 'dead');
  expect(await storedText(page)).not.toContain(data);
  await page.reload();
  await expect(page.getByText('The keys from your dump.rdb were not kept')).toBeVisible();
});
