import type { Locator, Page } from '@playwright/test';
import { createLab } from '../../dist/index.js';
import { labOf } from '../../dist/playwright.js';
import type { PageLab } from '../../src/lab/api.ts';
import { button, expect, expectAccessible, test, WITHOUT_DETAILS } from './fixture.ts';
import { controlsOn } from './pictures/inspection.ts';

test.use(WITHOUT_DETAILS);

type Point = { x: number; y: number };

const TWO_MASTERS = { version: 1, topology: { mode: 'replication', masters: 2, replicas: 1 } } as const;
const FOLLOW_M2 = ['REPLICAOF 10.0.0.2 6379', 'CONFIG REWRITE'].map((line) => ({
  cli: `-e -h r1 ${line}`,
  client: 'console',
}));

const card = (page: Page, name: string) => page.locator(`[data-node="${name}"] [role=option]`);

async function centreOf(locator: Locator): Promise<Point> {
  // Cards glide to their places.
  await locator.hover({ trial: true });
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function loopRound(locator: Locator): Promise<Point[]> {
  const [{ x, y }, { width, height }] = [await centreOf(locator), await locator.boundingBox()];
  return Array.from({ length: 17 }, (_, index) => {
    const angle = (index / 17) * 2 * Math.PI;
    return { x: x + (width / 2 + 12) * Math.sin(angle), y: y + (height / 2 + 16) * Math.cos(angle) };
  });
}

async function dragThrough(page: Page, [first, ...rest]: Point[]) {
  await page.mouse.move(first.x, first.y);
  await page.mouse.down();
  for (const { x, y } of rest) await page.mouse.move(x, y, { steps: 2 });
}

async function carry(page: Page, name: string, target: string) {
  await dragThrough(page, [await centreOf(card(page, name)), await centreOf(card(page, target))]);
}

async function build(page: Page, item: string) {
  await button(page, 'Build').click();
  await button(page, item).click();
}

async function press(page: Page, ...keys: string[]) {
  for (const key of keys) await page.keyboard.press(key);
}

/** Moves the cursor of the list of cards with the arrow keys. */
async function arrowTo(page: Page, name: string) {
  const list = page.locator('.stage [role=listbox]');
  const id = await card(page, name).getAttribute('id');
  await list.focus();
  await press(page, 'Home');
  while ((await list.getAttribute('aria-activedescendant')) !== id) await press(page, 'ArrowRight');
}

/** The run on the page is the one that this scenario and these actions give when they are typed, at the same times. */
async function expectAsTyped(lab: PageLab, scenario: object, actions: object[]) {
  const stepsOf = async () => (await lab.recording()).steps ?? [];
  await expect.poll(async () => (await stepsOf()).length).toBe(actions.length);
  await lab.advance(1500);
  const times = (await stepsOf()).map(({ at }) => at);
  const typed = await createLab({
    ...scenario,
    steps: actions.map((action, index) => ({ at: times[index], ...action })),
  } as never);
  await typed.advance(await lab.now());
  expect(await lab.recording()).toEqual(await typed.recording());
  expect(await lab.digest()).toBe(await typed.digest());
}

/** Opens the Playground on a scenario, as a first visit sees it. */
async function stageWith(page: Page, open: (route: string) => Promise<PageLab>, scenario: object) {
  const lab = await open('playground');
  await lab.load(scenario as never);
  return lab;
}

test('a lone server grows into a deployment that fails over, and keeps what was typed', async ({
  page,
  open,
  node,
}) => {
  const lab = await open('playground');
  await lab.pause();
  await expect(page.getByRole('textbox', { name: 'Command' })).toBeVisible();
  expect((await controlsOn(page)).length).toBeLessThanOrEqual(20);
  const scenario = await lab.recording();
  await page.getByRole('textbox', { name: 'Command' }).fill('SET price 13');
  await press(page, 'Enter');
  const advice = page.locator('.next-step h2');
  await expect(advice).toHaveText('Keep a copy');
  await build(page, 'Add a replica');
  await build(page, 'Add three sentinels');
  await expect(advice).toHaveText('Wait for the copy');
  await lab.advance(12_000);
  await build(page, 'Add a client');
  await expect(advice).toHaveText('Now break it');
  await button(page, 'Kill m1').click();
  await lab.advance(9000);
  await expect(node('r1')).toHaveAttribute('data-role', 'master');
  const sentinel = {
    role: 'sentinel',
    monitor: { mymaster: 'm1' },
    config: { 'down-after-milliseconds': 5000 },
  };
  await expectAsTyped(lab, scenario, [
    { run: 'SET price 13', node: 'm1', client: 'console' },
    { add: 'r1', replicaOf: 'm1' },
    ...['s1', 's2', 's3'].map((add) => ({ add, ...sentinel })),
    { load: 'client1', rate: 200 },
    { kill: 'm1' },
  ]);
  await page.reload();
  await card(page, 'r1').click();
  await page.getByRole('textbox', { name: 'Command' }).fill('GET price');
  await press(page, 'Enter');
  await expect(page.getByRole('log')).toContainText('GET price\n"13"');
});

test('a replica follows the master that it is dropped on, or that the keys choose', async ({
  page,
  open,
}) => {
  const lab = await stageWith(page, open, TWO_MASTERS);
  await carry(page, 'r1', 'm2');
  await expect(page.locator('.build-note')).toHaveText('Release to make r1 a replica of m2.');
  await page.mouse.up();
  await expectAsTyped(lab, TWO_MASTERS, FOLLOW_M2);

  await lab.load(TWO_MASTERS);
  await arrowTo(page, 'r1');
  await press(page, 'f');
  await expect(button(page, 'm2')).toBeFocused();
  await expectAccessible(page);
  await press(page, 'Enter');
  await expectAsTyped(lab, TWO_MASTERS, FOLLOW_M2);
  await expect(page.locator('.stage [role=listbox]')).toBeFocused();
});

test('a loop, a selection and the keys make the same cut', async ({ page, open }) => {
  const lab = await stageWith(page, open, TWO_MASTERS);
  await dragThrough(page, await loopRound(card(page, 'r1')));
  await expect(page.locator('.build-note')).toContainText('Release to cut off r1.');
  await page.mouse.up();
  await expectAsTyped(lab, TWO_MASTERS, [{ cut: [['r1'], ['m1', 'm2', 'r2']] }]);

  const cut = [
    ['m1', 'r2'],
    ['m2', 'r1'],
  ];
  await lab.load(TWO_MASTERS);
  await card(page, 'm1').click();
  await card(page, 'r2').click({ modifiers: ['Shift'] });
  await button(page, 'Cut off (m1, r2)').click();
  await expectAsTyped(lab, TWO_MASTERS, [{ cut }]);

  await lab.load(TWO_MASTERS);
  await arrowTo(page, 'm1');
  await press(page, 'Space', 'End', 'Space', 'Shift+X');
  await expectAsTyped(lab, TWO_MASTERS, [{ cut, oneWay: true }]);
});

test('nodes are put on one host and separated again, and the keys stay', async ({ page, open }) => {
  const lab = await stageWith(page, open, TWO_MASTERS);
  const write = { run: 'SET price 13', node: 'm1' };
  await lab.do(write);
  await lab.advance(100);
  await carry(page, 'r1', 'm2');
  const tab = await page.locator('.build-host-tab').boundingBox();
  await page.mouse.move(tab.x + tab.width / 2, tab.y + tab.height / 2, { steps: 8 });
  await expect(page.locator('.build-note')).toContainText('Release to put m2, r1 on one host');
  await page.mouse.up();
  await expect(page.getByText('The hosts are changed')).toBeVisible();
  const nodes = { m2: { host: 'h1' }, r1: { host: 'h1' } };
  const grouped = { ...TWO_MASTERS, topology: { ...TWO_MASTERS.topology, nodes } };
  await expectAsTyped(lab, grouped, [write]);

  await arrowTo(page, 'm2');
  await press(page, 'Shift+ArrowRight', 'u');
  await expectAsTyped(lab, TWO_MASTERS, [write]);
  await arrowTo(page, 'm2');
  await press(page, 'Shift+ArrowRight', 'g');
  await expectAsTyped(lab, grouped, [write]);
  await page.reload();
  await expect(card(page, 'r1')).toHaveAccessibleName(/h1/);
});

test('a lone server becomes a cluster, in which what Redis would refuse is refused', async ({
  page,
  open,
  node,
}) => {
  const lab = await open('playground');
  await lab.pause();
  await lab.command('m1', ['MSET', 'a', '1', 'b', '2']);
  await build(page, 'Turn into a cluster');
  await expect(page.getByRole('alert')).toContainText('CROSSSLOT');
  await button(page, 'Start a cluster with my keys').click();
  await expect(page.getByText('This is a new cluster')).toBeVisible();
  expect(await lab.command('m1', ['GET', 'b'])).toBe('2');
  for (const item of ['Add a master', 'Add a replica']) {
    await build(page, item);
    await lab.advance(5000);
  }
  await expect(node('r1')).toHaveAttribute('data-role', 'replica');

  const { steps } = await lab.recording();
  await carry(page, 'm1', 'm2');
  await page.mouse.up();
  await expect(page.getByRole('alert')).toContainText('m1 owns slots');
  expect((await lab.recording()).steps).toEqual(steps);

  await carry(page, 'r1', 'm2');
  await page.mouse.up();
  await lab.advance(1000);
  const id = await lab.command('m2', ['CLUSTER', 'MYID']);
  expect(await lab.command('r1', ['CLUSTER', 'NODES'])).toContain(`myself,slave ${id as string}`);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });

  test('a finger carries a card, draws a loop and selects several', async ({ page, open }) => {
    const lab = await stageWith(page, open, TWO_MASTERS);
    const browser = await page.context().newCDPSession(page);
    const swipe = async (points: Point[]) => {
      // It comes to rest before it lifts. Otherwise it would be a fling, which the next tap only stops.
      const startSeconds = Date.now() / 1000 - 1;
      for (const [index, point] of points.entries())
        await browser.send('Input.dispatchTouchEvent', {
          type: index ? 'touchMove' : 'touchStart',
          touchPoints: [point],
          timestamp: startSeconds + index / 40,
        });
      await browser.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    };
    const [from, to] = [await centreOf(card(page, 'r1')), await centreOf(card(page, 'm2'))];
    await swipe([from, { x: from.x, y: from.y - 30 }, to]);
    await expectAsTyped(lab, TWO_MASTERS, FOLLOW_M2);

    await lab.load(TWO_MASTERS);
    await button(page, 'Build').tap();
    await button(page, 'Draw a cut').tap();
    const loop = await loopRound(card(page, 'm1'));
    // It starts upwards, which would otherwise scroll the page.
    await swipe([...loop.slice(3), ...loop.slice(0, 3)]);
    await expectAsTyped(lab, TWO_MASTERS, [{ cut: [['m1'], ['m2', 'r1', 'r2']] }]);

    await lab.load(TWO_MASTERS);
    await card(page, 'r1').tap();
    await button(page, 'Select several').tap();
    await card(page, 'r2').tap();
    await button(page, 'Remove (r1, r2)').tap();
    await expectAsTyped(lab, TWO_MASTERS, [{ remove: 'r1' }, { remove: 'r2' }]);
  });
});

test('a message or a node leads to the details', async ({ page, open }) => {
  const lab = await stageWith(page, open, {
    version: 1,
    topology: { mode: 'replication', replicas: 1 },
    network: { latency: '100ms' },
  });
  await lab.do({ run: 'SET a 1', node: 'm1' });
  // The handshake and the command take 300 ms, and the write is then half way to the replica.
  await lab.advance(350);
  const [master, replica] = [await centreOf(card(page, 'm1')), await centreOf(card(page, 'r1'))];
  await page.mouse.click((master.x + replica.x) / 2, (master.y + replica.y) / 2);
  await expect(page.getByRole('region', { name: 'Message' })).toBeVisible();

  await page.goto('#/sentinel');
  await card(page, 's2').click();
  await button(page, 'About s2').click();
  await expect(page.locator('.side-details')).toContainText('s2');
});

test('nothing is built on the home page, in a lesson or in a widget that does not ask for it', async ({
  page,
}) => {
  for (const address of [
    './?paused#/',
    './?paused#/lesson/sentinel-failover',
    './?embed&paused&controls=kill#/sentinel',
  ]) {
    await page.goto(address);
    await expect(card(page, 'm1')).toBeVisible();
    await expect(button(page, 'Build')).toHaveCount(0);
  }
  await dragThrough(page, await loopRound(card(page, 'r1')));
  await page.mouse.up();
  expect(await page.evaluate(async () => (await window.redscope.recording()).steps)).toEqual([]);
});

for (const [controls, cuts, builds] of [
  ['playback', false, false],
  ['cut', true, false],
  ['build', true, true],
] as const)
  test(`a widget with the control “${controls}” has only those gestures`, async ({ page }) => {
    await page.goto(`./?embed&paused&controls=${controls}#/sentinel`);
    const lab = await labOf(page);
    await lab.load(TWO_MASTERS);
    await expect(card(page, 'm2')).toBeVisible();
    await expect(button(page, 'Build')).toHaveCount(builds ? 1 : 0);
    await dragThrough(page, await loopRound(card(page, 'r2')));
    await page.mouse.up();
    await expectAsTyped(lab, TWO_MASTERS, cuts ? [{ cut: [['r2'], ['m1', 'm2', 'r1']] }] : []);

    await lab.load(TWO_MASTERS);
    await carry(page, 'r1', 'm2');
    await page.mouse.up();
    // Where a card cannot be carried, the same stroke is a line that cuts.
    if (builds || !cuts) await expectAsTyped(lab, TWO_MASTERS, builds ? FOLLOW_M2 : []);
    else
      await expect
        .poll(async () => (await lab.recording()).steps)
        .toEqual([{ at: 0, cut: expect.anything() }]);
  });
