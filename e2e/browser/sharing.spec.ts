import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { createLab } from '../../dist/index.js';
import { labOf } from '../../dist/playwright.js';
import { expect, expectAccessible, test } from './fixture.ts';

async function downloaded(page: Page, button: string): Promise<Buffer> {
  const [download] = await Promise.all([
    page.waitForEvent('download'),
    page.getByRole('button', { name: button }).click(),
  ]);
  return readFile(await download.path());
}

test('a link, a saved file and a reload each give the same run at the same moment', async ({
  page,
  open,
  browser,
}) => {
  const lab = await open();
  await lab.pause();
  await lab.do({ kill: 'm1' });
  await lab.command('r1', ['EVAL', 'return redis.call("PING")', 0]);
  await lab.advance(7000);
  await lab.show('votes');
  const expected = [await lab.now(), await lab.digest()];

  await page.getByRole('button', { name: 'Share' }).click();
  const link = await page.getByRole('textbox', { name: 'Link' }).inputValue();
  await expectAccessible(page);
  const file = await downloaded(page, 'Save this run');
  expect(JSON.parse(String(await downloaded(page, 'Log as JSON')))).toEqual(await lab.logs());
  expect(String(await downloaded(page, 'Metrics as CSV'))).toMatch(
    /^time_s,member,.*\r\n0,m1,master,up,[^]*\r\n6,m1,master,killed,/,
  );
  expect((await downloaded(page, 'View as an image')).subarray(1, 4).toString()).toBe('PNG');

  const inNode = await createLab(link);
  await inNode.advance(expected[0]);
  expect(await inNode.digest()).toBe(expected[1]);

  const stranger = await browser.newPage();
  await stranger.goto(link);
  const theirs = await labOf(stranger);
  expect([await theirs.now(), await theirs.digest()]).toEqual(expected);
  await expect(stranger.getByRole('tab', { name: 'Votes' })).toHaveAttribute('aria-selected', 'true');
  await theirs.load({ version: 1, topology: { mode: 'standalone' } });
  await stranger.getByRole('button', { name: 'Share' }).click();
  await stranger
    .locator('input[type=file]')
    .setInputFiles({ name: 'run.yaml', mimeType: 'text/yaml', buffer: file });
  await expect(stranger.getByRole('dialog')).toBeHidden();
  expect([await theirs.now(), await theirs.digest()]).toEqual(expected);
  await stranger.close();

  await page.reload();
  const reloaded = await labOf(page);
  expect([await reloaded.now(), await reloaded.digest()]).toEqual(expected);
  await page.getByRole('button', { name: 'Start again' }).click();
  await expect.poll(async () => (await reloaded.recording()).steps).toEqual([]);
});

test('a lesson is saved as it was written, unless the teacher chooses this moment', async ({
  page,
  open,
}) => {
  const written = `# For Tuesday
version: 1
topology: { mode: replication }
lesson:
  title: Copies
  summary: Two captions.
  captions:
    - say: First.
    - { at: 2s, say: The answer. }
`;
  const lab = await open();
  await lab.load(written);
  await lab.advance(3000);
  await lab.do({ kill: 'r1' });
  await page.getByRole('button', { name: 'Share' }).click();
  expect(String(await downloaded(page, 'Save this run'))).toBe(written);
  await page.getByRole('radio', { name: 'From this moment' }).check();
  expect(String(await downloaded(page, 'Save this run'))).toMatch(/^(?=[^]*kill: r1)[^]*show:\n {2}at: 3s/);
});

test.describe(() => {
  test.use({ serviceWorkers: 'allow' });

  test('a damaged link says so, and the page works offline after one visit', async ({
    page,
    context,
    open,
  }) => {
    await page.goto('#/run/1.eJyrVipLLSrOzM9TsjLU');
    await expect(page.getByRole('status')).toContainText('this link is damaged');
    await open();
    await page.evaluate(() => navigator.serviceWorker.ready);
    await context.setOffline(true);
    await page.goto('./?offline#/cluster');
    const lab = await labOf(page);
    await lab.show('slots');
    expect(await lab.command('m1', ['EVAL', 'return 1', 0])).toBe(1);
  });
});
