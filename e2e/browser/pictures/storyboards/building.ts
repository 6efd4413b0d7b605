import type { Page } from '@playwright/test';
import type { Storyboard } from '../storyboard.ts';

async function type(page: Page, line: string, answer: string) {
  const field = page.getByRole('textbox', { name: 'Command' });
  await field.fill(line);
  await field.press('Enter');
  await page.getByRole('log').getByText(answer).last().waitFor();
}

export default [
  {
    name: 'playground',
    route: 'playground',
    async play({ page, lab, press, frame }) {
      const build = async (item: string) => (await press('Build'), press(item));
      await type(page, 'SET price 13', 'OK');
      await frame('one-server');
      await build('Add a replica');
      await build('Add a replica');
      await lab.advance(7000);
      await frame('replicas');
      await build('Add three sentinels');
      await build('Add a client');
      await lab.advance(5000);
      await frame('sentinels');
      await press('Kill m1');
      await lab.advance(10_000);
      await page.locator('[data-node][data-role="master"]:not([data-node="m1"])').click();
      await type(page, 'GET price', '"13"');
      await frame('failed-over');
    },
  },
] satisfies Storyboard[];
