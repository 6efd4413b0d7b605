import { test as base, type Locator, type Page } from '@playwright/test';
import type { PageLab } from '../lab/api.ts';

export { expect } from '@playwright/test';

type Holder = { lab?: PageLab; tagName?: string };

/**
 * The lab of a Redscope page, or of a `<redscope-lab>`, paused and ready. Each call that moves it
 * resolves once that frame is on screen, so a screenshot needs no wait.
 */
export async function labOf(target: Page | Locator): Promise<PageLab> {
  const locator = 'goto' in target ? target.locator('html') : target;
  if (locator === target) await locator.scrollIntoViewIfNeeded();
  const handle = await locator
    .page()
    .waitForFunction(
      (holder) =>
        (holder as Holder).tagName === 'HTML'
          ? (window as { redscope?: PageLab }).redscope
          : (holder as Holder).lab,
      await locator.elementHandle(),
    );
  const call = (method: string, args: unknown[]): Promise<unknown> =>
    handle.evaluate(
      (lab, [name, values]) =>
        (lab as unknown as Record<string, (...all: unknown[]) => unknown>)[name](...values),
      [method, args] as const,
    );
  const lab = new Proxy({} as PageLab, {
    get: (_, method: string) => (method === 'then' ? undefined : (...args: unknown[]) => call(method, args)),
  });
  await lab.pause();
  return lab;
}

export interface RedscopeFixtures {
  /** Opens the lab page at `url`, which by default is the project's `baseURL`, with that scenario at time 0. */
  openLab: (scenario: Parameters<PageLab['load']>[0], url?: string) => Promise<PageLab>;
}

export const test = base.extend<RedscopeFixtures>({
  openLab: ({ page }, provide) =>
    provide(async (scenario, url = './') => {
      await page.goto(url);
      const lab = await labOf(page);
      await lab.load(scenario);
      return lab;
    }),
});
