import { mergeTests, type Page } from '@playwright/test';
import { labOf, test as withLab } from '../../dist/playwright.js';
import { expect, test as strict } from './fixture.ts';
import { expectStoredImages, skipIfNotCompared } from './stored-images.ts';

const test = mergeTests(strict, withLab);
test.afterEach(skipIfNotCompared);

const failing = (topology: object) => ({
  version: 1,
  topology: { cpu: 20, ...topology },
  load: [{ name: 'shop', rate: 200 }],
  steps: [{ at: '2s', kill: 'm1' }],
});

/** The views of the details, and the pictures on a scenario that is not their own. Each is at a moment when it has something to show. */
const SUBJECTS = [
  {
    scenario: failing({ mode: 'sentinel', sentinelConfig: { 'down-after-milliseconds': 2000 } }),
    shots: { topology: 3500, votes: 7000, messages: 7000, replication: 7000, keys: 7000 },
  },
  {
    scenario: failing({ mode: 'cluster', masters: 6, config: { 'cluster-node-timeout': 2000 } }),
    shots: { slots: 3000, gossip: 7000, opinions: 7000 },
  },
];

const PAGE_SHOTS = {
  cache: { cache: 1000 },
  eviction: { policies: 3000 },
  locks: { 'lock-program': 12_000 },
};

async function shoot(page: Page, lab, shots: Record<string, number>): Promise<void> {
  for (const [view, atMs] of Object.entries(shots)) {
    await lab.seek(atMs);
    await lab.show(view);
    await expect(page.locator('.view > *').first()).toBeVisible();
    await expect(page.locator('.view [aria-busy=true]')).toHaveCount(0);
    await expectStoredImages(page, view);
  }
}

for (const { scenario, shots } of SUBJECTS) {
  test(`the views of a ${scenario.topology.mode} lab look as they did`, async ({ page, openLab }) => {
    await shoot(page, await openLab(scenario), shots);
  });
}

for (const [route, shots] of Object.entries(PAGE_SHOTS)) {
  test(`the views of the ${route} page look as they did`, async ({ page }) => {
    await page.goto(`./?paused#/${route}`);
    await shoot(page, await labOf(page), shots);
  });
}

test('the console looks as it did', async ({ page }) => {
  await page.goto('./?embed&paused&view=console&controls=#/playground');
  const lab = await labOf(page);
  for (const run of ['ZADD scores 10 ada 7 bob', 'ZRANGE scores 0 -1 WITHSCORES', 'GET scores']) {
    await lab.do({ run, node: 'm1', client: 'console' });
    await lab.advance(5);
  }
  await expect(page.locator('.view')).toContainText('WRONGTYPE');
  await expectStoredImages(page, 'console');
});
