import { existsSync, readFileSync } from 'node:fs';
// These tests provoke errors that the browser logs, so they do without the fixture that forbids any.
import { expect, test } from '@playwright/test';
import { labOf } from '../../dist/playwright.js';
import { listen } from './servers.ts';

test('a view whose script does not load, or that throws, leaves the rest of the page standing', async ({
  page,
}) => {
  await page.route('**/assets/{votes,share-dialog}-*.js', (route) => route.abort());
  await page.route('**/assets/replication-*.js', (route) =>
    route.fulfill({
      contentType: 'text/javascript',
      body: 'export default () => { throw new Error("A fault in a view") }',
    }),
  );
  await page.goto('#/sentinel');
  const lab = await labOf(page);
  await page.getByRole('tab', { name: 'Replication' }).click();
  await expect(page.getByRole('alert')).toContainText('A fault in a view');
  await page.getByRole('tab', { name: 'Votes' }).click();
  await expect(page.getByRole('alert')).toContainText('Failed to fetch');
  await page.getByRole('button', { name: 'Share' }).click();
  await expect(page.getByRole('dialog')).toContainText('This part could not be shown');
  await page.keyboard.press('Escape');
  await page.getByRole('button', { name: 'Kill m1' }).click();
  await lab.advance(10_000);
  const digest = await lab.digest();

  await page.unrouteAll();
  await Promise.all([
    page.waitForEvent('load'),
    page.getByRole('button', { name: 'Reload the page' }).click(),
  ]);
  await expect(page.locator('.votes')).toBeVisible();
  expect(await (await labOf(page)).digest()).toBe(digest);
});

test.describe('after a new release, on a host that lets every file be cached for ten minutes', () => {
  test.use({ serviceWorkers: 'allow' });
  // Chromium can take a minute to retire the last release's service worker.
  test.slow();
  const TYPES = {
    html: 'text/html',
    js: 'text/javascript',
    css: 'text/css',
    svg: 'image/svg+xml',
    wasm: 'application/wasm',
  };

  /** The built page. Each release has its scripts in another folder, and the earlier ones are gone. */
  async function host() {
    const site = { release: 1 };
    const server = await listen((request, response) => {
      const folder = `assets${site.release}/`;
      const path = new URL(request.url, 'http://host').pathname.replace(/\/$/, '/index.html');
      const file = `dist/page${path.replace(folder, 'assets/')}`;
      if (!existsSync(file)) return response.writeHead(404).end();
      const type = TYPES[path.split('.').at(-1)] ?? 'application/octet-stream';
      const bytes = readFileSync(file);
      response.writeHead(200, { 'Content-Type': type, 'Cache-Control': 'max-age=600' });
      const text = String(bytes)
        .replaceAll('assets/', folder)
        .replace(/(?<=FAMILY \+ ' )\w+/, `$&-${site.release}`);
      response.end(/\.html$|service-worker/.test(path) ? text : bytes);
    });
    return { ...server, site };
  }

  const controlled = (page) =>
    page.waitForFunction(() => navigator.serviceWorker.controller?.state === 'activated');
  const update = (page) =>
    page.evaluate(async () => {
      const changed = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
      await (await navigator.serviceWorker.ready).update();
      await changed;
    });

  test('an open tab still loads its views, and the new release works offline and clears up', async ({
    page,
    context,
  }) => {
    const { origin, site, close } = await host();
    try {
      await page.goto(`${origin}/#/sentinel`);
      await controlled(page);
      site.release = 2;
      await update(page);
      await controlled(page);
      await clearHttpCache(page);
      const second = await context.newPage();
      await second.goto(`${origin}/#/lessons`);
      await second.getByText(/\d+ done/).waitFor();
      await page.getByRole('button', { name: 'Details' }).click();
      await page.getByRole('tab', { name: 'Votes' }).click();
      await expect(page.locator('.votes')).toBeVisible();
      await page.close();

      close();
      await clearHttpCache(second);
      await second.goto(`${origin}/?offline#/cluster`);
      await expect(second.locator('[data-node="m3"]')).toBeVisible();
      expect(await second.locator('script[src]').last().getAttribute('src')).toContain('assets2/');
      await expect.poll(() => second.evaluate(() => caches.keys())).toHaveLength(1);
    } finally {
      close();
    }
  });

  test('the offline copy has the new page beside the new scripts', async ({ page }) => {
    const { origin, site, close } = await host();
    await page.goto(`${origin}/#/lessons`);
    await controlled(page);
    site.release = 2;
    await update(page).finally(close);
    await controlled(page);
    await clearHttpCache(page);
    await page.goto(`${origin}/?offline#/cluster`);
    expect(await page.locator('script[src]').last().getAttribute('src')).toContain('assets2/');
    await expect(page.locator('[data-node="m3"]')).toBeVisible();
  });
});

/** The browser's own cache may let go of anything, so only the service worker's is relied on. */
async function clearHttpCache(page): Promise<void> {
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
}
