import type { Page } from '@playwright/test';
import { labOf } from '../../../dist/playwright.js';
import { button, expect } from '../fixture.ts';

export const editor = (page: Page) => page.getByRole('textbox', { name: 'Scenario' });
export const visit = (page: Page, route: string) => page.goto(`#/${route}`).then(() => labOf(page));
export const reload = (page: Page) => page.reload().then(() => labOf(page));
export const stepsOf = async (page: Page) => (await (await labOf(page)).recording()).steps;
export const killed = async (page: Page) => (await stepsOf(page)).flatMap((step) => step.kill ?? []);

export async function runText(page: Page, text: string): Promise<void> {
  await button(page, 'Scenario').click();
  await editor(page).fill(text);
  await button(page, 'Run it').click();
  await expect(page.getByRole('dialog')).toBeHidden();
}
