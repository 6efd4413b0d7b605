import type { Page } from '@playwright/test';
import { labOf } from '../../dist/playwright.js';
import { atLeast, type Case, type Figure, rounded, secondsOf } from '../case.ts';
import { withPage } from './browser.ts';

const LEAST_GAIN = 1.7;
const SCENARIO = { version: 1, topology: { mode: 'sentinel' }, load: [{ rate: 200 }] };
const CHALLENGE = {
  ...SCENARIO,
  expect: [{ figure: 'lostWrites', atMost: 0 }],
  until: '5m',
  steps: [{ at: '1s', kill: 'm1' }],
  challenge: { editable: ['topology.config.hz'], seeds: 20 },
};

const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

/** Each loads its scenario, and is timed from its button until it can tell its result. */
const JOBS: Record<string, { scenario: object; run: (page: Page) => Promise<string> }> = {
  'Many seeds, 200 of them': {
    scenario: SCENARIO,
    async run(page) {
      await button(page, 'Many seeds').click();
      const dialog = page.getByRole('dialog');
      await dialog.getByRole('combobox').selectOption('200');
      await dialog.locator('progress[value="200"]').waitFor();
      return dialog.innerHTML();
    },
  },
  'Checking a challenge of 20 long seeds': {
    scenario: CHALLENGE,
    async run(page) {
      await button(page, 'Check').click();
      await page.locator('.challenge-seeds > button:enabled').first().waitFor();
      return page.locator('.challenge-task').innerText();
    },
  },
};

async function timeOn(coreCount: number, { scenario, run }: (typeof JOBS)[string]) {
  const outcome = { seconds: 0, result: '' };
  await withPage(async (page, url) => {
    await page.addInitScript(
      `Object.defineProperty(navigator, 'hardwareConcurrency', { value: ${coreCount} })`,
    );
    await page.goto(`${url}?paused`);
    await (await labOf(page)).load(scenario);
    outcome.seconds = await secondsOf(async () => (outcome.result = await run(page)));
    return [];
  });
  return outcome;
}

/** The page's pool, told that it has one core and then two. Starting the workers is part of the time. */
export const pageCores: Case = async () => {
  const figures: Figure[] = [];
  for (const [what, job] of Object.entries(JOBS)) {
    const [one, two] = [await timeOn(1, job), await timeOn(2, job)];
    if (one.result !== two.result) throw new Error(`${what}: two cores gave another result than one`);
    const figure = atLeast(
      `${what} in the page, two cores against one`,
      one.seconds / two.seconds,
      LEAST_GAIN,
      '×',
    );
    figures.push({ ...figure, measured: `${figure.measured}, in ${rounded(two.seconds)} s` });
  }
  return figures;
};
