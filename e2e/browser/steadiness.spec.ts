import type { Page } from '@playwright/test';
import { labOf } from '../../dist/playwright.js';
import { chooseLab, expect, test } from './fixture.ts';

const DEATHS = {
  throws: 'setTimeout(() => reportError(new Error("Expected by this test")))',
  'is ended without a word': 'setTimeout(close)',
};

async function killWorker(page: Page, death = DEATHS['is ended without a word']): Promise<void> {
  await Promise.all([page.waitForEvent('worker'), page.workers().at(-1).evaluate(death)]);
}

const narration = (page: Page) => page.locator('.narration');

for (const [how, death] of Object.entries(DEATHS)) {
  test(`when the worker ${how}, the run comes back as it was, each time`, async ({ page, open, node }) => {
    const lab = await open();
    await lab.pause();
    for (const victim of ['r1', 'r2', 's1']) {
      await lab.advance(1500);
      await lab.do({ kill: victim });
      const expected = [await lab.now(), await lab.digest(), await lab.recording()];
      await killWorker(page, death);
      expect([await lab.now(), await lab.digest(), await lab.recording()]).toEqual(expected);
      await expect(narration(page)).toContainText('replayed from its scenario and actions');
      await expect(node(victim)).toHaveAttribute('data-look', 'dead');
    }
    await page.getByRole('button', { name: 'Play' }).click();
    await expect(page.getByRole('button', { name: 'Pause time' })).toBeVisible();
    await expect(narration(page)).not.toContainText('replayed');
  });
}

test('a call to a worker that dies rejects, and a widget says what happened', async ({ page }) => {
  await page.goto('./?embed&controls=playback#/sentinel');
  const lab = await labOf(page);
  const advancing = lab.advance(86_400_000).catch(({ message }) => message);
  await expect(page.getByText('Running ahead')).toBeVisible();
  await killWorker(page);
  expect(await advancing).toContain('worker was ended');
  await expect(page.getByRole('status')).toContainText('replayed from its scenario and actions');
});

test('a run that kills every worker is rewound, then given up, and another lab still opens', async ({
  page,
  open,
  node,
}) => {
  const lab = await open();
  await lab.pause();
  await lab.advance(2000);
  await lab.do({ kill: 'r1' });
  await killWorker(page);
  expect(await lab.now()).toBeGreaterThan(0);
  await killWorker(page);
  await expect(narration(page)).toContainText('back at time 0');
  expect([await lab.now(), (await lab.recording()).steps.length]).toEqual([0, 1]);
  await page.workers().at(-1).evaluate('setTimeout(close)');
  await expect(page.getByRole('status')).toContainText('given up');
  await expect.poll(() => page.workers().length).toBe(0);
  await chooseLab(page, 'Cluster failover');
  await expect(node('m3')).toBeVisible();
});

test('a tab that crashed, as it does out of memory, has its run after a reload', async ({ page, open }) => {
  // A crash fires no pagehide.
  await page.addInitScript(() => addEventListener('pagehide', (event) => event.stopImmediatePropagation()));
  const lab = await open();
  await lab.pause();
  await lab.do({ kill: 'm1' });
  await lab.advance(7000);
  const [nowMs, digest] = [await lab.now(), await lab.digest()];
  await page.reload();
  const reloaded = await labOf(page);
  expect([await reloaded.now(), await reloaded.digest()]).toEqual([nowMs, digest]);
  await expect(narration(page)).toContainText('replayed from its scenario and actions');
});

test('the lab starts where storage is forbidden', async ({ page, open, node }) => {
  await page.addInitScript(() => {
    for (const name of ['sessionStorage', 'localStorage'])
      Object.defineProperty(window, name, {
        get() {
          throw new DOMException('Denied', 'SecurityError');
        },
      });
  });
  await open();
  await expect(node('m1')).toBeVisible();
});

test('at a million requests a second it says that it is behind, and its controls answer', async ({
  page,
  open,
  node,
}) => {
  const lab = await open();
  await lab.do({ load: 'shop', rate: 1_000_000 });
  await lab.setSpeed(1000);
  await expect(page.getByText('Too much to simulate')).toBeVisible();
  await page.getByRole('button', { name: 'Kill m1' }).click();
  await expect(node('m1')).toHaveAttribute('data-look', 'dead');
  await page.getByRole('button', { name: 'Pause time' }).click();
  await expect(page.getByText('Too much to simulate')).toBeHidden();
});

test('a run that outgrows a limit stops and names it, and can be started again', async ({ page, open }) => {
  const lab = await open();
  await lab.load({
    version: 1,
    topology: { mode: 'standalone' },
    load: [{ writes: 1, valueSize: '16mb' }],
    steps: [{ at: 0, pause: 'm1' }],
  });
  await lab.play();
  await expect(page.getByRole('alert')).toContainText(/reached a limit.*the run stopped at/s);
  await page.getByRole('button', { name: 'Start again' }).click();
  await expect(page.getByRole('alert')).toBeHidden();
});

for (const call of ['advance(86_400_000)', `command('m1', ['BLPOP', 'jobs', 0])`]) {
  test(`Pause and Cancel answer during ${call}`, async ({ page, open }) => {
    const lab = await open();
    await lab.do({ load: 'shop', rate: 1_000_000 });
    const outcome = page.evaluate(`redscope.${call}.catch(({ message }) => message)`);
    await expect(page.getByText('Running ahead')).toBeVisible();
    await page.getByRole('button', { name: 'Pause time' }).click();
    await expect(page.getByRole('button', { name: 'Play' })).toBeVisible();
    await page.getByRole('button', { name: 'Cancel' }).click();
    expect(await outcome).toBe('Cancelled');
  });
}

test('a hidden tab stands still, answers calls, and does not catch up when it is shown', async ({
  page,
  open,
}) => {
  // All that a page sees of being hidden is that its animation frames wait. These come an hour late.
  await page.addInitScript(() => {
    const request = requestAnimationFrame;
    const tab = { waiting: undefined };
    window.requestAnimationFrame = (draw) => tab.waiting?.push(draw) ?? request(draw);
    Object.assign(window, {
      hide: () => void (tab.waiting = []),
      showOneFrame: () => tab.waiting.splice(0).forEach((draw) => draw(performance.now() + 3_600_000)),
    });
  });
  const lab = await open();
  await lab.setSpeed(1);
  await page.evaluate('hide(), new Promise((resolve) => setTimeout(resolve, 500))');
  const hiddenMs = await lab.now();
  await lab.show('votes');
  await lab.advance(2000);
  expect(await lab.now()).toBeCloseTo(hiddenMs + 2000);
  expect(await page.locator('.votes').count()).toBe(1);
  await page.evaluate('showOneFrame()');
  await expect.poll(() => lab.now()).toBeGreaterThan(hiddenMs + 2001);
  expect(await lab.now()).toBeLessThan(hiddenMs + 2101);
});

test('huge values and replies are shown in part, and the run that holds them can be restored', async ({
  page,
  open,
}) => {
  test.slow();
  const lab = await open('playground');
  await lab.pause();
  const type = async (line: string, answer: string) => {
    await page.getByRole('textbox', { name: 'Command' }).fill(line);
    await page.keyboard.press('Enter');
    await expect(page.getByRole('log', { name: 'Console output' })).toContainText(answer, {
      timeout: 60_000,
    });
  };
  await type('SETBIT k 4294967295 1', '(integer) 0');
  await type('DEL k', '(integer) 1');
  await page.getByRole('textbox', { name: 'Command' }).evaluate((field) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData('text/plain', `SET big "${'two words '.repeat(1_000_000)}"`);
    field.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, cancelable: true }));
  });
  await type('GET big', 'more bytes not shown');
  await lab.show('keys');
  await page.getByRole('button', { name: 'big', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Contents' })).toContainText('10,000,000 bytes');
  await type('DEBUG POPULATE 100000', 'OK');
  await type('KEYS *', 'of 100001 not shown');
  expect((await page.locator('body').innerText()).length).toBeLessThan(500_000);
  const digest = await lab.digest();
  await killWorker(page);
  expect(await lab.digest()).toBe(digest);
});
