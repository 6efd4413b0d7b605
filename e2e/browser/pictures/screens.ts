import type { Page } from '@playwright/test';

/** One way in which a visitor may be looking at the page. */
export interface Screen {
  width: number;
  height: number;
  language?: 'zh';
  theme?: 'dark';
  isPresenting?: boolean;
}

const LAPTOP = { width: 1280, height: 720 };
const TABLET = { width: 768, height: 1024 };
const PHONE = { width: 390, height: 844 };

export const SCREENS = {
  laptop: LAPTOP,
  'laptop-dark-zh': { ...LAPTOP, theme: 'dark', language: 'zh' },
  tablet: TABLET,
  'tablet-zh': { ...TABLET, language: 'zh' },
  phone: PHONE,
  'phone-dark-zh': { ...PHONE, theme: 'dark', language: 'zh' },
  present: { ...LAPTOP, isPresenting: true },
  'present-dark-zh': { ...LAPTOP, isPresenting: true, theme: 'dark', language: 'zh' },
} satisfies Record<string, Screen>;

export type ScreenName = keyof typeof SCREENS;

export async function switchTo(page: Page, { width, height, language, theme, isPresenting }: Screen) {
  const isChinese = (await page.locator('html').getAttribute('lang')) !== 'en';
  const wasPresenting = (await page.locator('.presenter').count()) > 0;
  const changesLanguage = isChinese !== (language === 'zh');
  if (wasPresenting && (!isPresenting || changesLanguage))
    await page.locator('.presenter > :last-child').click();
  await page.setViewportSize({ width, height });
  await page.emulateMedia({ colorScheme: theme ?? 'light', reducedMotion: 'reduce' });
  if (changesLanguage) await page.getByRole('button', { name: /^(中文|English)$/ }).click();
  if (isPresenting && (!wasPresenting || changesLanguage)) {
    await page.getByRole('button', { name: /^(Tools|工具)$/ }).click();
    await page.getByRole('button', { name: /^(Present|演示)$/ }).click();
    await page.locator('.presenter').waitFor();
  }
  await page.mouse.move(0, 0);
  // A new size reaches a picture through a ResizeObserver, and may change what the picture asks of the lab.
  await page.evaluate(async () => {
    (document.activeElement as HTMLElement | null)?.blur();
    for (let count = 0; count < 3; count++) await new Promise(requestAnimationFrame);
    await window.redscope?.pause();
  });
}
