import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import { labOf } from '../../dist/playwright.js';
import type { PageLab } from '../../src/lab/api.ts';

interface Fixtures {
  /** Opens a route, such as `cluster`, and waits for its lab. */
  open: (route?: string) => Promise<PageLab>;
  /** A member's card on the stage. */
  node: (name: string) => Locator;
  failOnConsoleErrors: void;
}

/** For `test.use`: a first visit, on which each lab opens on its picture alone. */
export const WITHOUT_DETAILS = { storageState: { cookies: [], origins: [] } };

export const test = base.extend<Fixtures>({
  open: ({ page }, provide) =>
    provide(async (route = 'sentinel') => {
      await page.goto(`#/${route}`);
      const lab = await labOf(page);
      await lab.play();
      return lab;
    }),
  node: ({ page }, provide) => provide((name) => page.locator(`[data-node="${name}"]`)),
  failOnConsoleErrors: [
    async ({ page }, provide) => {
      const complaints: string[] = [];
      page.on(
        'console',
        (message) => ['error', 'warning'].includes(message.type()) && complaints.push(message.text()),
      );
      page.on('pageerror', (error) => complaints.push(String(error)));
      await provide();
      expect(
        complaints.filter((text) => !/Expected by this test|registration blocked by Playwright/.test(text)),
      ).toEqual([]);
    },
    { auto: true },
  ],
});

export const button = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true });

export async function chooseLab(page: Page, title: string): Promise<void> {
  await button(page, 'Labs').click();
  await page.getByRole('navigation').getByRole('link', { name: title }).click();
}

export async function chooseTool(page: Page, name: string): Promise<void> {
  await button(page, 'Tools').click();
  await page.locator('.tools-menu').getByRole('button', { name, exact: true }).click();
}

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(' | ')}`)).toEqual(
    [],
  );
}

export { expect };
