import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import type { PageLab } from '../../src/ui/state/page-api.ts';

/** The page's Lab API, called from the test. */
function remoteLab(page: Page): PageLab {
  const call = (method: string, args: unknown[]): Promise<unknown> =>
    page.evaluate(([name, values]) => (window as never as Record<string, never>).redscope[name](...values), [
      method,
      args,
    ] as const);
  return new Proxy({} as PageLab, {
    get: (_, method: string) => (method === 'then' ? undefined : (...args: unknown[]) => call(method, args)),
  });
}

interface Fixtures {
  /** Opens a route, such as `cluster`, and waits for its lab. */
  open: (route?: string) => Promise<PageLab>;
  /** A member's card on the stage. */
  node: (name: string) => Locator;
  failOnConsoleErrors: void;
}

export const test = base.extend<Fixtures>({
  open: ({ page }, provide) =>
    provide(async (route = 'sentinel') => {
      await page.goto(`#/${route}`);
      await page.waitForFunction(() => 'redscope' in window);
      return remoteLab(page);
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
      expect(complaints).toEqual([]);
    },
    { auto: true },
  ],
});

export async function expectAccessible(page: Page): Promise<void> {
  const { violations } = await new AxeBuilder({ page }).analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html).join(' | ')}`)).toEqual(
    [],
  );
}

export { expect };
