import type { Page } from '@playwright/test';
import { labOf } from '../../dist/playwright.js';
import { CHAPTERS, LESSON_IDS } from '../../src/lessons/course.ts';
import { expect, expectAccessible, test } from './fixture.ts';

/** It leaves the lab paused, as a lesson opens. */
const open = (page: Page, route: string) => page.goto(`#/${route}`).then(() => labOf(page));
const cardOf = (page: Page) => page.getByRole('region', { name: 'Lesson', exact: true });
const buttonOf = (page: Page, name: string) => cardOf(page).getByRole('button', { name, exact: true });
const expectStep = (page: Page, step: number) =>
  page.locator(`.lesson[data-step="${step}"][data-state="reading"]`).waitFor();

test.describe('with reduced motion, Next jumps', () => {
  test.use({ contextOptions: { reducedMotion: 'reduce' } });

  for (const { title, ids } of CHAPTERS) {
    test(`every lesson of ${title.en} steps to its end`, async ({ page }) => {
      test.slow();
      await open(page, `lesson/${ids[0]}`);
      for (const id of ids) {
        await expectStep(page, 1);
        expect(page.url()).toContain(`#/lesson/${id}`);
        const count = await page.locator('.lesson-pips i').count();
        for (let step = 2; step <= count; step++) {
          await page.keyboard.press('ArrowRight');
          await expectStep(page, step);
          expect(await page.locator('.lesson-caption').innerText()).not.toMatch(/\{\w+\}|–/);
        }
        await cardOf(page).getByRole('link').click();
      }
      await page.getByRole('navigation').getByRole('link', { name: 'Learn', exact: true }).click();
      await expect(page.getByText(`${ids.length} of ${LESSON_IDS.length} done`)).toBeVisible();
    });
  }

  test('a learner predicts, goes back, takes over, rejoins and meets the goals', async ({ page }) => {
    const lab = await open(page, 'lesson/sentinel-failover');
    await buttonOf(page, 'Next').click();
    await buttonOf(page, 'At once').click();
    await expect(cardOf(page)).toContainText('You chose “At once”. The answer: When a timeout runs out');
    expect((await lab.logs()).at(-1).text).toContain('+sdown master');
    await buttonOf(page, 'Back').click();
    await expectStep(page, 2);
    expect(await lab.now()).toBe(3000);
    await expectAccessible(page);

    await lab.do({ restart: 'm1' });
    await buttonOf(page, 'Next').click();
    await expect(cardOf(page)).toContainText('The next step does not happen in this run.');
    await buttonOf(page, 'Undo my changes').click();
    await expectStep(page, 2);

    await lab.advance(33_000);
    await expect(cardOf(page).getByRole('img', { name: 'To do' })).toHaveCount(2);
    await page.getByRole('button', { name: /^Kill r/ }).click();
    await lab.advance(10_000);
    await expect(cardOf(page).getByRole('img', { name: 'Done' })).toHaveCount(2);
  });

  test('a clicker presents, and 0 resets', async ({ page }) => {
    const lab = await open(page, 'lesson/sentinel-failover');
    await page.getByRole('button', { name: 'Present' }).click();
    await expect(page.locator('.lesson-caption')).toHaveCSS('font-size', '25.6px');
    for (const [key, step] of [
      ['PageDown', 2],
      ['PageDown', 3],
      ['PageUp', 2],
      ['0', 1],
    ] as const) {
      await page.keyboard.press(key);
      await expectStep(page, step);
    }
    expect(await lab.now()).toBe(0);
    await expect(cardOf(page)).toBeInViewport({ ratio: 1 });
    await page.keyboard.press('Escape');
    await expect(page.getByRole('navigation')).toBeVisible();
  });
});

test("a teacher's lesson plays to its cue, stays text, and travels in a link", async ({ page }) => {
  const lab = await open(page, 'sentinel');
  const captions = [
    { say: '<b>Look</b> at m1' },
    { when: { reply: 'SET' }, say: 'There is {keys} key', at: '0.3s', try: ['GET a'] },
  ];
  const steps = [{ at: 100, run: 'SET a hello', node: 'm1' }];
  await lab.load({
    version: 1,
    topology: { mode: 'standalone' },
    steps,
    lesson: { title: 'Mine', captions },
  });
  const link = await lab.link();
  await page.goto('about:blank');
  const shared = await open(page, link.slice(2));
  await expect(cardOf(page)).toContainText('<b>Look</b> at m1');
  await buttonOf(page, 'Next').click();
  await expect(cardOf(page)).toContainText('There is 1 key');
  expect(await shared.now()).toBe(300);
  await buttonOf(page, 'm1> GET a').click();
  await expect(page.getByRole('log', { name: 'Console output' })).toContainText('"hello"');
});

test('many seeds are plotted, and the worst can be watched', async ({ page }) => {
  const lab = await open(page, 'sentinel');
  await lab.load({
    version: 1,
    topology: { mode: 'sentinel', sentinelConfig: { 'down-after-milliseconds': 1000 } },
    load: [{ rate: 20 }],
    steps: [{ at: 100, kill: 'm1' }],
    until: '4s',
  });
  await page.getByRole('button', { name: 'Many seeds' }).click();
  await page.getByRole('combobox', { name: 'Seeds' }).selectOption('20');
  const plot = page.getByRole('figure').filter({ hasText: 'Outage' });
  await expect(plot.locator('circle')).toHaveCount(20);
  const worst = plot.getByRole('button', { name: /^Most/ });
  const seed = Number(/seed (\d+)/.exec(await worst.innerText())[1]);
  await worst.click();
  await expect.poll(async () => (await lab.recording()).seed).toBe(seed);
});

test('the element shows a lesson with its captions', async ({ page }) => {
  const body =
    '<script type="module" src="embed/embed.js"></script><redscope-lab lesson="hash-slots"></redscope-lab>';
  await page.route('**/host.html', (route) => route.fulfill({ contentType: 'text/html', body }));
  await page.goto('host.html');
  await buttonOf(page, 'Next').click();
  await expect(cardOf(page)).toContainText('foo is in 12182');
  await expect(page.getByRole('log', { name: 'Console output' })).toContainText('(integer) 12182');
});
