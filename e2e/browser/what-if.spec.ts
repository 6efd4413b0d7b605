import type { Page } from '@playwright/test';
import { labOf } from '../../dist/playwright.js';
import { button, chooseTool, expect, expectAccessible, test, WITHOUT_DETAILS } from './fixture.ts';
import { listen, pageFiles } from './servers.ts';

test.use(WITHOUT_DETAILS);

const SENTINEL = {
  version: 1,
  topology: { mode: 'sentinel', sentinelConfig: { 'down-after-milliseconds': 5000 } },
  load: [{ name: 'shop', rate: 50, writes: 0.5 }],
};

const sidesOf = (page: Page) =>
  ['This run', 'The other run'].map((name) => page.getByRole('region', { name }));
const figure = (page: Page, name: string) => page.locator(`[data-outcome="${name}"] > b`);

async function visit(page: Page, route = 'sentinel', scenario?: object) {
  await page.goto(`./?paused#/${route}`);
  const lab = await labOf(page);
  if (scenario) await lab.load(scenario);
  return lab;
}

async function choose(page: Page, name: RegExp) {
  await button(page, 'What if').click();
  await page.getByRole('dialog').getByRole('button', { name }).click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
}

async function openTab(page: Page, name: string) {
  await button(page, 'What if').click();
  await page.getByRole('dialog').getByRole('tab', { name }).click();
}

test('a suggestion plays beside the run, and lasts through a reload and in a link', async ({
  page,
  context,
}) => {
  let lab = await visit(page);
  const [main, other] = sidesOf(page);
  await lab.advance(1000);
  await button(page, 'Kill m1').click();
  await button(page, 'What if').click();
  await expect(page.getByRole('dialog')).toContainText('m1 is frozen at 1.0');
  await expectAccessible(page);
  await page.getByRole('button', { name: /sentinels wait 1.s for an answer\?/ }).click();
  await lab.advance(3500);
  await expect(main.getByRole('heading').first()).toHaveText(/As it is: sentinels wait 5.s/);
  await expect(other.getByRole('heading').first()).toHaveText(/What if sentinels wait 1.s for an answer\?/);
  await expect(main.locator('[data-node^="r"][data-role="master"]')).toHaveCount(0);
  await expect(other.locator('[data-node^="r"][data-role="master"]')).toHaveCount(1);
  await expect(main).toContainText('outage so far');
  await lab.advance(5000);
  await expect(other.locator('[data-outcome="outageMs"]')).toHaveText(
    /^[12]\.\d.s outage [34]\.\d.s shorter$/,
  );
  const outages = await figure(page, 'outageMs').allTextContents();

  await page.reload();
  lab = await labOf(page);
  await expect(figure(page, 'outageMs')).toHaveText(outages);
  const guest = await context.newPage();
  await guest.goto(`./${await lab.link()}`);
  await expect(figure(guest, 'outageMs')).toHaveText(outages);

  await lab.seek(500);
  await expect(figure(page, 'outageMs')).toHaveText([/^0.s$/, /^0.s$/]);
  await button(page, 'Stop comparing').click();
  await expect(other).toHaveCount(0);
  expect((await lab.recording()).variants).toBeUndefined();
});

test('a setting by name is checked, and a refusal keeps what was typed', async ({ page }) => {
  const lab = await visit(page, 'sentinel', SENTINEL);
  await openTab(page, 'Any setting');
  await page.getByLabel('Setting', { exact: true }).fill('replicsa');
  await page.getByLabel('Value').fill('1');
  await button(page, 'Compare').click();
  await expect(page.getByRole('alert')).toContainText('there is no setting "replicsa"');
  await page.keyboard.press('Escape');
  await openTab(page, 'Any setting');
  await expect(page.getByLabel('Value')).toHaveValue('1');
  await page.getByLabel('Setting', { exact: true }).fill('replicas');
  await page.keyboard.press('Enter');

  const [main, other] = sidesOf(page);
  await expect(main.locator('[data-node="r2"]')).toHaveCount(1);
  await expect(other.locator('[data-node="r1"]')).toHaveCount(1);
  await expect(other.locator('[data-node="r2"]')).toHaveCount(0);
  await lab.do({ kill: 'r2' });
  await expect(other).toContainText(/A step could not be done here, the one in which r2 is killed/);
});

test('an action is changed, and the other run can be taken on without losing the first', async ({
  page,
  node,
}) => {
  const lab = await visit(page);
  await lab.advance(1000);
  await button(page, 'Kill m1').click();
  await lab.advance(1000);
  await openTab(page, 'An action');
  await page.getByLabel('In the other run').selectOption('Kill');
  await page.getByRole('dialog').getByLabel('Node').selectOption('r2');
  await page.getByLabel('At second').fill('1.5');
  await button(page, 'Compare').click();
  const [, other] = sidesOf(page);
  await expect(other).toContainText(/What if r2 is killed at 1.5.s\?/);
  await expect(other.locator('[data-node="r2"]')).toHaveAttribute('data-look', 'dead');

  await choose(page, /Make it the main run/);
  await expect(node('r2')).toHaveAttribute('data-look', 'dead');
  await expect(node('m1')).not.toHaveAttribute('data-look', 'dead');
  expect(await lab.now()).toBe(2000);
  await chooseTool(page, 'My work');
  await page.getByRole('dialog').getByRole('button', { name: 'Open' }).first().click();
  await expect(sidesOf(page)[0].locator('[data-node="m1"]')).toHaveAttribute('data-look', 'dead');
});

test('a scenario’s variants show in any view, and can be swapped and closed', async ({ page }) => {
  const cut = {
    at: '1s',
    cut: [
      ['m1', 'shop'],
      ['r1', 'r2', 's1', 's2', 's3'],
    ],
  };
  const variants = [
    { name: 'careful', topology: { config: { 'min-replicas-to-write': 1, 'min-replicas-max-lag': 1 } } },
    { name: 'calm', without: [cut] },
  ];
  const lab = await visit(page, 'sentinel', {
    ...SENTINEL,
    steps: [cut, { at: '10s', heal: 'all' }],
    variants,
  });
  const [, other] = sidesOf(page);
  await lab.advance(25_000);
  await expect(other.locator('[data-outcome="lostWrites"]')).toContainText(/\d+ fewer/);
  await lab.show('messages');
  await expect(page.locator('.run-side > .view > *')).toHaveCount(2);

  await openTab(page, 'Variants');
  await page.getByRole('button', { name: /^calm/ }).click();
  await expect(other).toContainText('What if the network is not cut');
  await expect(figure(page, 'lostWrites').last()).toHaveText('0');
  await page.reload();
  await expect(other).toContainText('What if the network is not cut');

  await button(page, 'Stop comparing').click();
  await expect(other).toHaveCount(0);
  expect((await (await labOf(page)).recording()).variants).toHaveLength(2);
});

test('nothing can be done in the other run, and a run without a client has no outage', async ({ page }) => {
  const lab = await visit(page, 'sentinel', {
    ...SENTINEL,
    load: [],
    variants: [{ name: 'again', seed: 2 }],
  });
  const [main, other] = sidesOf(page);
  await expect(other).toContainText('no outage to measure');
  await expect(figure(page, 'outageMs')).toHaveCount(0);
  const cutAcross = async (side: typeof main) => {
    const { x, y, width, height } = (await side.locator('.stage').boundingBox())!;
    await page.mouse.move(x + 4, y + height * 0.66);
    await page.mouse.down();
    await page.mouse.move(x + width - 4, y + height * 0.66, { steps: 8 });
    await page.mouse.up();
    return (await lab.recording()).steps?.length;
  };
  expect(await cutAcross(other)).toBe(0);
  expect(await cutAcross(main)).toBe(1);
});

test('a view that compares variants itself is doubled only for a what-if', async ({ page }) => {
  const lab = await visit(page, 'cache');
  const [main, other] = sidesOf(page);
  await expect(page.locator('.view > *').first()).toBeVisible();
  await expect(main).toHaveCount(0);
  await choose(page, /cached items last 5.s/);
  await lab.advance(7000);
  await expect(other.locator('[data-outcome="queries"]')).toContainText(/\d+ more/);
  await button(page, 'Stop comparing').click();
  await expect(main).toHaveCount(0);
});

test('a lesson’s rival is drawn beside it in a view that has no comparison of its own', async ({ page }) => {
  const say = (en: string) => ({ en, zh: en });
  const captions = [{ say: say('One run.') }, { say: say('Two runs.'), rival: 'quick' }];
  const quick = { name: 'quick', topology: { sentinelConfig: { 'down-after-milliseconds': 1000 } } };
  const variants = [{ name: 'again', seed: 2 }, quick];
  await visit(page, 'sentinel', { ...SENTINEL, variants, lesson: { title: say('Waiting'), captions } });
  const [, other] = sidesOf(page);
  await expect(page.getByText('One run.')).toBeVisible();
  await expect(other).toHaveCount(0);
  await button(page, 'Next').click();
  await expect(other).toContainText(/What if sentinels wait 1.s/);
  await expectAccessible(page);
});

test('a widget draws its scenario’s variant, and offers What if when asked to', async ({ page }) => {
  const scenario = JSON.stringify({ ...SENTINEL, variants: [{ name: 'again', seed: 2 }] });
  const html = `<script type="module" src="/embed/embed.js"></script>
    <redscope-lab paused controls="whatif"><script type="application/yaml">${scenario}</script></redscope-lab>`;
  const server = await listen((request, response) =>
    request.url === '/' || request.url === '/favicon.ico'
      ? response.writeHead(200, { 'Content-Type': 'text/html' }).end(html)
      : pageFiles(request, response),
  );
  await page.goto(server.origin);
  const [, other] = sidesOf(page);
  await expect(other).toContainText('What if the random seed is 2?');
  await choose(page, /a master starts with 3 replicas/);
  await expect(other.locator('[data-node="r3"]')).toBeVisible();
  server.close();
});

test('a reload during a replay comes back where the replay was going', async ({ page }) => {
  const lab = await visit(page, 'sentinel', {
    ...SENTINEL,
    load: [{ name: 'shop', rate: 1000, counter: 'price' }],
    steps: [{ at: '1s', kill: 'r2' }],
  });
  await lab.advance(30_000);
  // Reloads as soon as the page shows the new run, whose clock is then still at its start.
  await page.evaluate(() => {
    new MutationObserver((_, observer) => {
      if (!document.querySelector('[data-node="r3"]')) return;
      observer.disconnect();
      location.reload();
    }).observe(document.body, { subtree: true, childList: true });
  });
  await Promise.all([page.waitForEvent('load'), page.locator('.size-slider input').press('End')]);
  await expect(page.locator('[data-node="r3"]')).toBeVisible();
  expect(await (await labOf(page)).now()).toBe(30_000);
});

test('under another picture, the strip has only the figures that either run has', async ({ page }) => {
  const lab = await visit(page, 'locks');
  await choose(page, /the lock expires after 12.s/);
  await expect(page.locator('.outcome-strip')).toHaveText(Array(2).fill(/No outage and no lost write/));
  await lab.advance(1000);
  await lab.do({ pause: 'w1' });
  await lab.advance(7000);
  await lab.do({ resume: 'w1' });
  await lab.advance(3000);
  await expect(page.locator('.outcome-figure')).toHaveText([/^1 update lost/, /^0 updates lost 1 fewer/]);
});

test('in Present, the cards of both runs still have words', async ({ page }) => {
  await page.setViewportSize({ width: 1280, height: 720 });
  await visit(page);
  await choose(page, /sentinels wait 1.s/);
  await chooseTool(page, 'Present');
  await expect(page.locator('.presenter')).toBeVisible();
  for (const side of sidesOf(page))
    await expect(side.locator('[data-node="r1"]').getByText('replica', { exact: true })).toBeVisible();
});
