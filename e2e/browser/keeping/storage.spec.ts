import { labOf } from '../../../dist/playwright.js';
import { button, chooseTool, expect, test } from '../fixture.ts';
import { killed, reload, stepsOf, visit } from './moves.ts';

test('a run of over 5 MB comes back whole, an action writes only itself, and time passing writes nothing', async ({
  page,
}) => {
  await page.addInitScript(() => {
    window.written = 0;
    for (const [owner, name] of [
      [IDBObjectStore, 'put'],
      [Storage, 'setItem'],
    ]) {
      const write = owner.prototype[name];
      owner.prototype[name] = function (...args) {
        window.written += JSON.stringify(args).length;
        return write.apply(this, args);
      };
    }
  });
  const takeWritten = () => page.evaluate('[written, written = 0][0]');
  const lab = await visit(page, 'playground');
  await lab.command('m1', ['SET', 'big', 'x'.repeat(6_000_000)]);
  await page.waitForFunction(() => !sessionStorage.getItem('redscope.unsaved'));
  await takeWritten();
  await lab.command('m1', ['SET', 'small', 1]);
  expect(await takeWritten()).toBeLessThan(20_000);
  await lab.play();
  await takeWritten();
  const fromMs = await lab.now();
  await expect.poll(() => lab.now()).toBeGreaterThan(fromMs + 2500);
  expect(await takeWritten()).toBe(0);
  const reloaded = await reload(page);
  expect(await reloaded.command('m1', ['STRLEN', 'big'])).toBe(6_000_000);
  expect(await reloaded.command('m1', ['GET', 'small'])).toBe('1');
});

test('when storage is denied the page says so, and works', async ({ page }) => {
  await page.addInitScript(() => {
    for (const name of ['indexedDB', 'sessionStorage', 'localStorage'])
      Object.defineProperty(window, name, {
        get: () => {
          throw new DOMException('Denied', 'SecurityError');
        },
      });
  });
  await (await visit(page, 'sentinel')).do({ kill: 'r1' });
  await expect(page.getByRole('alert')).toContainText('not being kept, because this browser denies');
  await chooseTool(page, 'Light or dark');
  await visit(page, 'cluster');
  await page.goBack();
  expect(await killed(page)).toEqual(['r1']);
});

test('when storage is full the page says so, and catches up once there is room', async ({
  page,
  context,
  baseURL,
}) => {
  const devtools = await context.newCDPSession(page);
  const origin = new URL(baseURL).origin;
  await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 200_000 });
  const lab = await visit(page, 'playground');
  await lab.command('m1', [
    'SET',
    'big',
    Buffer.from(crypto.getRandomValues(new Uint8Array(60_000)))
      .toString('hex')
      .repeat(10),
  ]);
  await expect(page.getByRole('alert')).toContainText('storage is full');
  await devtools.send('Storage.overrideQuotaForOrigin', { origin });
  await lab.command('m1', ['SET', 'small', 1]);
  await expect(page.getByRole('alert')).toBeHidden();
  const other = await visit(await context.newPage(), 'playground');
  expect(await other.command('m1', ['EXISTS', 'big', 'small'])).toBe(2);
});

test('a run, progress and preferences that version 0.1.0 stored still load', async ({ page, baseURL }) => {
  const scenario = {
    version: 1,
    title: 'Sentinel',
    topology: { mode: 'sentinel', cpu: 20, sentinelConfig: { 'down-after-milliseconds': 5000 } },
    load: [{ name: 'shop', rate: 500, keys: 10000, zipf: 0.8, writes: 0.1 }],
  };
  const recording = { ...scenario, steps: [{ at: 4000, kill: 'm1' }] };
  const run = { kept: { scenario, recording }, show: { at: 11_000, view: 'votes' }, isPlaying: false };
  await page.goto('./?embed');
  await page.evaluate(
    (stored) => {
      sessionStorage.setItem('redscope.run', stored);
      localStorage.setItem('redscope.progress', '{"state":{"done":["empty-restart"]},"version":0}');
      localStorage.setItem('redscope.preferences', '{"state":{"language":"zh","theme":"dark"},"version":0}');
    },
    JSON.stringify({ url: `${baseURL}#/sentinel`, run, hasLeft: true }),
  );
  await page.goto('./#/lessons');
  await expect(page.getByText(/已完成 1 \//)).toBeVisible();
  await expect(page.locator('.app')).toHaveAttribute('data-theme', 'dark');
  await page.reload();
  const lab = await visit(page, 'sentinel');
  expect([await lab.now(), await lab.recording()]).toEqual([11_000, recording]);
  await expect(page.getByRole('tab', { name: '投票' })).toHaveAttribute('aria-selected', 'true');
  await button(page, '重新开始').click();
  await expect.poll(() => stepsOf(page)).toEqual([]);
});

test('an iframe opens as its author wrote it, and stores no run', async ({ page }) => {
  await page.goto('./?embed#/sentinel');
  await (await labOf(page)).do({ kill: 'm1' });
  await page.reload();
  expect(await killed(page)).toEqual([]);
  expect(await page.evaluate(() => indexedDB.databases())).toEqual([]);
});
