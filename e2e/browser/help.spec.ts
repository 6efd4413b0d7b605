import type { Page } from '@playwright/test';
import { labOf } from '../../dist/playwright.js';
import { idOf, pagePaths } from '../../scripts/manual-files.ts';
import { button, expect, expectAccessible, test } from './fixture.ts';

const PAGE_IDS = pagePaths().map(idOf);

const heading = (page: Page, name: string) => page.getByRole('heading', { name, exact: true });

async function openHelp(page: Page): Promise<void> {
  await button(page, 'Tools').click();
  await page.getByRole('link', { name: 'Help' }).click();
}

test('Help opens the page about the lab, and Back finds the run and the draft as they were', async ({
  page,
}) => {
  await page.goto('./?paused#/locks');
  const lab = await labOf(page);
  await lab.do({ kill: 'w1' });
  await lab.advance(1500);
  await page.getByRole('tab', { name: 'Console' }).click();
  const line = page.locator('.console textarea');
  await line.fill('SET half typed');
  const clock = await page.locator('.timeline-clock').textContent();
  // The second time, the manual's script is already there.
  for (let visit = 0; visit < 2; visit++) {
    await openHelp(page);
    await expect(page).toHaveTitle('Locks · Redscope');
    await expect(heading(page, 'Locks').last()).toBeInViewport();
    await page.goBack();
    await expect(line).toHaveValue('SET half typed');
    await expect(page).toHaveTitle('Locks · Redscope');
    await expect(page.locator('.timeline-clock')).toHaveText(clock);
    await expect(page.locator('.lock-lanes')).toContainText('dead');
  }
});

test('links and search lead to their place, and Back and a reload return to the reader’s own', async ({
  page,
}) => {
  await page.goto('#/help/lab');
  const link = page.getByRole('article').getByRole('link', { name: 'cut the network' });
  await link.click();
  await expect(heading(page, 'Cutting the network')).toBeInViewport();
  await page.goBack();
  await expect(link).toBeInViewport();
  await page.reload();
  await expect(link).toBeInViewport();

  await page.getByRole('searchbox').fill('master');
  await expect(page.getByRole('status')).toBeInViewport();
  await page.getByRole('searchbox').fill('switching LOCKS');
  await expectAccessible(page);
  await page.getByRole('link', { name: 'Lock workers › Switching locks' }).click();
  await expect(heading(page, 'Switching locks')).toBeInViewport();
  await expectAccessible(page);
  // A result may be the very place that is open.
  await page.getByRole('searchbox').fill('switching locks');
  await page.getByRole('link', { name: 'Lock workers › Switching locks' }).click();
  await expect(heading(page, 'Switching locks')).toBeInViewport();
  await page.goBack();
  await expect(page.getByRole('searchbox')).toHaveValue('switching LOCKS');

  await page.goto('#/help/absent');
  await expect(page.getByRole('alert')).toContainText('no page “absent”');
  await button(page, 'For contributors').click();
  await expect(heading(page, 'For contributors')).toBeInViewport();
  await expectAccessible(page);
});

test.describe('on a phone, in Chinese', () => {
  test.use({
    viewport: { width: 390, height: 740 },
    locale: 'zh-CN',
    storageState: { cookies: [], origins: [] },
  });

  test('every page fits, says that it is in English, and has only links that resolve', async ({ page }) => {
    const [places, links] = [new Set<string>(), new Set<string>()];
    for (const id of PAGE_IDS) {
      await page.goto(`#/help/${id}`);
      await expect(page.locator('.manual nav [aria-current]')).toHaveAttribute('href', `#/help/${id}`);
      const found = await page.getByRole('article').evaluate((article) => ({
        width: document.documentElement.scrollWidth,
        ids: [...article.querySelectorAll('[id]')].map((each) => each.id.replace('manual-', '')),
        links: [...article.querySelectorAll('a[href^="#/help"]')].map((each) => each.getAttribute('href')),
      }));
      expect.soft(found.width, id).toBe(390);
      for (const each of found.ids) places.add(`#/help/${id}${each && `/${each}`}`);
      for (const each of found.links) links.add(each);
    }
    expect(links.size).toBeGreaterThan(50);
    expect([...links].filter((each) => !places.has(each))).toEqual([]);
    await expect(page.locator('.manual')).toContainText('手册只有英文版');
    await button(page, '目录').click();
    await page.locator('summary', { hasText: 'How Redis is modelled' }).click();
    await page.getByRole('link', { name: 'Persistence', exact: true }).click();
    await expect(heading(page, 'Persistence')).toBeInViewport();
  });
});

test.describe('after one visit to a lab', () => {
  test.use({ serviceWorkers: 'allow' });

  test('the manual, its images and the glossary work offline', async ({ page, context, open }) => {
    await open();
    await page.evaluate(() => navigator.serviceWorker.ready);
    await context.setOffline(true);
    await page.goto('./?offline#/help/architecture');
    const image = page.getByRole('article').getByRole('img');
    await expect.poll(() => image.evaluate((each: HTMLImageElement) => each.naturalWidth)).toBeGreaterThan(0);
    await page.getByRole('link', { name: 'Glossary' }).first().click();
    await expect(heading(page, 'Quorum')).toBeVisible();
  });
});
