import type { Page } from '@playwright/test';
import { labOf } from '../../dist/playwright.js';
import { button, expect, test } from './fixture.ts';

const challengeOf = (until: string) => ({
  version: 1,
  topology: { mode: 'sentinel' },
  load: [{ rate: 20 }],
  steps: [{ at: '1s', kill: 'm1' }],
  until,
  expect: [{ figure: 'outage', atMost: '1s' }],
  challenge: { editable: ['topology.config.hz'], seeds: 5 },
});

async function check(page: Page, coreCount: number, until: string): Promise<void> {
  await page.evaluate(
    (value) => Object.defineProperty(navigator, 'hardwareConcurrency', { value }),
    coreCount,
  );
  await (await labOf(page)).load(challengeOf(until));
  await button(page, 'Check').click();
}

test('a challenge gets the same verdict on one core and on three', async ({ page }) => {
  const verdicts: string[] = [];
  for (const coreCount of [1, 3]) {
    await page.goto(`./?paused&cores=${coreCount}`);
    await check(page, coreCount, '10s');
    await expect(page.locator('.challenge-seeds > button:enabled')).toHaveCount(5);
    verdicts.push(await page.locator('.challenge-task').innerText());
  }
  expect(verdicts[0]).toContain('Not yet');
  expect(verdicts[1]).toBe(verdicts[0]);
});

test('a check runs on a worker for each core, and Stop ends them', async ({ page }) => {
  const labsWorkers = 2;
  await page.goto('./?paused');
  await check(page, 3, '24h');
  await expect.poll(() => page.workers().length).toBe(labsWorkers + 3);
  await button(page, 'Stop').click();
  await expect.poll(() => page.workers().length).toBe(labsWorkers);
  await expect(button(page, 'Check')).toBeEnabled();
});
