import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { labOf } from '../../dist/playwright.js';
import { expect, expectAccessible, test } from './fixture.ts';

const MINE =
  '# For Tuesday\nversion: 1\ntopology: { mode: replication, replicas: 3 } # one more than usual\n';
const MY_LESSON = `version: 1
topology: { mode: standalone }
lesson:
  title: Mine
  captions: [{ say: First }, { say: Last }]
`;

const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });
const editor = (page: Page) => page.getByRole('textbox', { name: 'Scenario' });
const visit = (page: Page, route: string) => page.goto(`#/${route}`).then(() => labOf(page));
const reload = (page: Page) => page.reload().then(() => labOf(page));
const stepsOf = async (page: Page) => (await (await labOf(page)).recording()).steps;
const killed = async (page: Page) => (await stepsOf(page)).flatMap((step) => step.kill ?? []);
const stateOf = async (lab) => [await lab.now(), await lab.digest(), await lab.recording()];

async function runText(page: Page, text: string): Promise<void> {
  await button(page, 'Scenario').click();
  await editor(page).fill(text);
  await button(page, 'Run it').click();
  await expect(page.getByRole('dialog')).toBeHidden();
}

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

/** Neither the worker nor IndexedDB will get to answer before the next reload. */
async function stallEverything(page: Page): Promise<void> {
  await page
    .workers()[0]
    .evaluate('void setTimeout(() => { for (const end = Date.now() + 5000; Date.now() < end; ); })');
  await page.evaluate(
    () =>
      (IDBTransaction.prototype.commit = function () {
        this.abort();
      }),
  );
}

test('each address keeps its own run through other pages, Back and a reload', async ({ page }) => {
  test.slow();
  const link = await (await visit(page, 'growth')).link();
  const routes = [
    'sentinel',
    'cluster',
    'cache',
    'cache/breakdown',
    'eviction',
    'locks',
    'playground',
    'lesson/expiry',
    link.slice(2),
  ];
  const states = [];
  for (const [index, route] of routes.entries()) {
    const lab = await visit(page, route);
    await lab.command('m1', ['SET', '{b}mine', index]);
    await lab.advance(200);
    states.push(await stateOf(lab));
  }
  for (const state of states.toReversed()) {
    expect(await stateOf(await labOf(page))).toEqual(state);
    await page.goBack();
  }
  await reload(page);
  for (const [index, route] of routes.entries())
    expect(await stateOf(await visit(page, route))).toEqual(states[index]);
});

test('the editor keeps a draft through Escape, Tab and Space, and a reload, and comments through Run it', async ({
  page,
  node,
}) => {
  await visit(page, 'sentinel');
  const leavings = [
    () => page.keyboard.press('Escape'),
    () => page.keyboard.press('Tab').then(() => page.keyboard.press('Space')),
    () => page.reload(),
  ];
  await button(page, 'Scenario').click();
  for (const [index, leave] of leavings.entries()) {
    await editor(page).fill(`${MINE}# ${index}`);
    await leave();
    await expect(page.getByRole('dialog')).toBeHidden();
    await button(page, 'Scenario').click();
    await expect(editor(page)).toHaveValue(`${MINE}# ${index}`);
    await expect(editor(page)).toBeFocused();
  }
  await editor(page).fill(MINE);
  await button(page, 'Run it').click();
  await expect(node('r3')).toBeVisible();
  await button(page, 'Kill m1').click();
  await page.getByRole('link', { name: 'Cluster' }).click();
  await page.goBack();
  await page.reload();
  await button(page, 'Scenario').click();
  await expect(editor(page)).toHaveValue(
    /^# For Tuesday\n[^]*# one more than usual\nsteps:\n.*kill: m1 }\n$/,
  );
  await editor(page).fill('nonsense');
  await button(page, 'Discard the draft').click();
  await expect(editor(page)).toHaveValue(/For Tuesday/);
});

test('an action and a keystroke survive a reload that comes before anything has answered', async ({
  page,
}) => {
  await visit(page, 'sentinel');
  await button(page, 'Scenario').click();
  await expect(editor(page)).toHaveValue(/sentinel/);
  await stallEverything(page);
  await page.keyboard.type('# half a tho');
  await page.keyboard.press('Escape');
  await button(page, 'Kill m1').click();
  await reload(page);
  expect(await killed(page)).toEqual(['m1']);
  await reload(page);
  expect(await killed(page)).toEqual(['m1']);
  await button(page, 'Scenario').click();
  await expect(editor(page)).toHaveValue(/# half a tho/);
});

test('after a rewind and a reload, acting drops what was done later', async ({ page }) => {
  const lab = await visit(page, 'sentinel');
  await lab.seek(9000);
  await lab.do({ kill: 'r1' });
  await lab.seek(5000);
  const reloaded = await reload(page);
  await reloaded.do({ kill: 'r2' });
  await reloaded.advance(10_000);
  expect(await killed(page)).toEqual(['r2']);
});

test('a long replay can be left or stopped, and its later actions stay as steps to come', async ({
  page,
  node,
}) => {
  const lab = await visit(page, 'sentinel');
  await lab.load({ version: 1, topology: { mode: 'replication' }, load: [{ rate: 5000 }] });
  await lab.advance(100_000);
  await lab.do({ kill: 'r1' });
  await page.reload();
  await page.getByRole('link', { name: 'Cluster' }).click();
  await expect(node('m3')).toBeVisible();
  // Stopped from inside the page, as a quick machine would finish the replay before a test could.
  await page.evaluate(async () => {
    history.back();
    while (!document.querySelector('.starting button')) await new Promise(requestAnimationFrame);
    document.querySelector<HTMLElement>('.starting button').click();
  });
  await expect(page.locator('.event-marks text[data-to-come]')).toContainText('kill r1');
  expect(await killed(page)).toEqual(['r1']);
});

test('two tabs keep their own work, and either can be had after both are closed', async ({
  page,
  context,
}) => {
  await (await visit(page, 'sentinel')).do({ kill: 's1' });
  const second = await context.newPage();
  await (await visit(second, 'sentinel')).do({ kill: 'r2' });
  await (await labOf(page)).do({ kill: 'r1' });
  await (await labOf(page)).do({ kill: 'm1' });
  const [copy] = await Promise.all([
    context.waitForEvent('page'),
    second.evaluate('void open(location.href)'),
  ]);
  await (await labOf(copy)).seek(0);
  await (await labOf(copy)).do({ kill: 's3' });
  await copy.close();
  for (const tab of [page, second]) await tab.reload();
  expect([await killed(page), await killed(second)]).toEqual([
    ['s1', 'r1', 'm1'],
    ['s1', 'r2'],
  ]);

  for (const tab of [page, second]) await tab.close();
  const later = await context.newPage();
  await visit(later, 'sentinel');
  expect(await killed(later)).toContain('s3');
  await expect(later.getByRole('note')).toContainText('as you last left it');
  await button(later, 'My work').click();
  await expect(later.getByRole('dialog').getByRole('listitem')).toHaveCount(2);
  await expectAccessible(later);
  await later.getByRole('listitem').filter({ hasText: '3 actions' }).getByRole('button').click();
  expect(await killed(later)).toEqual(['s1', 'r1', 'm1']);
});

test('Start afresh brings back the preset, and what it or Start again replaced can be opened', async ({
  page,
  node,
}) => {
  await visit(page, 'sentinel');
  await runText(page, MINE);
  await button(page, 'Kill m1').click();
  await button(page, 'Start again').click();
  await button(page, 'My work').click();
  await button(page, 'Start afresh').click();
  await expect(node('s1')).toBeVisible();
  await page.reload();
  await expect(node('s1')).toBeVisible();
  await button(page, 'My work').click();
  const earlier = page.getByRole('dialog').getByRole('listitem');
  await expect(earlier.locator('b')).toHaveText(['your own scenario', 'your own scenario, 1 action']);
  await earlier.last().getByRole('button').click();
  await expect(node('r3')).toBeVisible();
  expect(await killed(page)).toEqual(['m1']);
});

test.describe('a student', () => {
  test.use({ contextOptions: { reducedMotion: 'reduce' } });
  const card = (page: Page) => page.getByRole('region', { name: 'Lesson', exact: true });
  async function finish(page: Page, id: string): Promise<void> {
    await (await visit(page, `lesson/${id}`)).advance(60_000);
    const next = card(page).getByRole('button', { name: 'Next', exact: true });
    for (await card(page).waitFor(); await next.isVisible();) await page.keyboard.press('ArrowRight');
    await expect(card(page).getByRole('link')).toBeVisible();
  }

  test('keeps their step and answer through a reload and another page', async ({ page }) => {
    await visit(page, 'lesson/empty-restart');
    await button(page, 'Next').click();
    await button(page, 'All of them').click();
    await expect(card(page)).toHaveAttribute('data-step', '3');
    await page.reload();
    await expect(card(page)).toContainText('You chose “All of them”');
    // This caption shares its moment with the one before it.
    await button(page, 'Next').click();
    await expect(card(page)).toHaveAttribute('data-step', '4');
    await page.getByRole('link', { name: 'Lessons' }).click();
    await page.goBack();
    await expect(card(page)).toContainText('The sentinels logged only');
    await page.reload();
    await button(page, 'Next').click();
    await page.getByRole('link', { name: 'Next lesson' }).waitFor();
  });

  test('keeps the console through a new caption and a reload while a line is half typed', async ({
    page,
  }) => {
    const lab = await visit(page, 'lesson/empty-restart');
    await page.getByRole('tab', { name: 'Console' }).click();
    const field = page.getByRole('textbox', { name: 'Command' });
    await field.fill('GET ha');
    await lab.advance(2600);
    await expect(card(page)).toHaveAttribute('data-step', '2');
    await expect(field).toBeFocused();
    await reload(page);
    await expect(card(page)).toHaveAttribute('data-step', '2');
    await expect(field).toHaveValue('GET ha');
  });

  test('keeps the lessons finished in each of two tabs', async ({ page, context }) => {
    const second = await context.newPage();
    for (const tab of [page, second]) await tab.goto('#/lessons').then(() => tab.getByText('0 of').waitFor());
    await finish(page, 'empty-restart');
    await finish(second, 'counting');
    await page.goto('#/lessons');
    await expect(page.getByText(/^2 of \d+ done/)).toBeVisible();
    await page.reload();
    await expect(page.getByText(/^2 of \d+ done/)).toBeVisible();
  });

  test('is not credited with the lesson that their own was pasted over, which is kept', async ({ page }) => {
    await visit(page, 'lesson/counting');
    await runText(page, MY_LESSON);
    await button(page, 'Next').click();
    await expect(card(page)).toContainText('Last');
    await page.getByRole('link', { name: 'Lessons' }).first().click();
    await expect(page.getByText(/^0 of \d+ done/)).toBeVisible();
    await page.goBack();
    await expect(card(page)).toContainText('Last');
    await page.goto('#/lesson/nope');
    await expect(page.getByRole('status')).toContainText('There is no lesson "nope"');
    await expect(card(page)).toBeHidden();
  });
});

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
  await button(page, 'Switch between light and dark').click();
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
  await page.getByLabel('Or paste one here').fill('requirepass letmein');
  await page.getByLabel('Host of r1').selectOption('10.0.0.1');
  await page.reload();

  await expect(page.getByLabel('Host of r1')).toHaveValue('10.0.0.1');
  await expect(page.getByText('Your files were not kept')).toBeVisible();
  await page.getByLabel('Host of r1').selectOption({ label: 'new host' });
  await expect(page.getByRole('row', { name: /^Host host-2/ })).toBeVisible();
  await button(page, 'Open in the lab').click();
  await button(page, 'Kill m1').click();
  await page.reload();
  await expect(node('m1')).toHaveAttribute('data-look', 'dead');
  const stored = await storedText(page);
  expect(stored).toContain('77mb');
  expect(stored).not.toMatch(/hunter2|swordfish|letmein|private remark/);
});

test('a rehearsal with keys from a dump is not stored, and says so', async ({ page, node }) => {
  // An RDB file of version 3, which has no checksum, with one string.
  const buffer = Buffer.from('REDIS0003\xfe\x00\x00\x06salary\x06123456\xff', 'latin1');
  await page.goto('#/import');
  await page
    .getByLabel('Choose files')
    .setInputFiles({ name: 'dump.rdb', mimeType: 'application/octet-stream', buffer });
  await expect(page.getByLabel('Host of r1')).toBeHidden();
  await expect(page.getByLabel('Host of m1')).toBeVisible();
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

test('`redscope open FILE` keeps its run until the file is edited', async ({ page, node }, info) => {
  const file = info.outputPath('mine.yaml');
  writeFileSync(file, MINE);
  const port = String(Number(new URL(info.project.use.baseURL).port) + 1);
  const command = spawn('node', ['dist/cli.js', 'open', file, '--no-browser', '--port', port]);
  try {
    await page.goto(String(await once(command.stdout, 'data')).trim());
    await button(page, 'Kill m1').click();
    await reload(page);
    expect(await killed(page)).toEqual(['m1']);

    writeFileSync(file, MINE.replace('replicas: 3', 'replicas: 4'));
    await page.reload();
    await expect(node('r4')).toBeVisible();
    await expect(page.getByRole('note')).toContainText('Your earlier run is under My work');
    await button(page, 'Scenario').click();
    await expect(editor(page)).toHaveValue(/^# For Tuesday/);
    await page.keyboard.press('Escape');
    await button(page, 'My work').click();
    await page.getByRole('dialog').getByRole('button', { name: 'Open' }).click();
    await expect(node('m1')).toHaveAttribute('data-look', 'dead');
    await reload(page);
    expect(await killed(page)).toEqual(['m1']);

    writeFileSync(file, MINE.replace('replication', 'replicaton'));
    await page.reload();
    await expect(page.getByRole('status')).toContainText('line 3, topology.mode');
  } finally {
    command.kill();
  }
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
