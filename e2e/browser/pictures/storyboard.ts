import { readdirSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { labOf } from '../../../dist/playwright.js';
import type { PageLab } from '../../../src/lab/api.ts';

export interface Director {
  page: Page;
  /** Paused at time 0. */
  lab: PageLab;
  /** Presses the button with that English name, and waits until its effect is drawn. */
  press: (name: string | RegExp) => Promise<void>;
  /** Says that what is on the screen now is worth looking at. */
  frame: (name: string) => Promise<void>;
}

/**
 * One visit to a picture, with frames from before, during and after its key moment.
 * The tests check every frame, and `npm run docs -- frames` saves them to be looked at.
 */
export interface Storyboard {
  name: string;
  /** What follows `#/`. */
  route: string;
  play: (director: Director) => Promise<void>;
}

const FOLDER = new URL('storyboards/', import.meta.url);

/** Each file in `storyboards` exports a list of them. */
export async function allStoryboards(): Promise<Storyboard[]> {
  const modules = await Promise.all(readdirSync(FOLDER).map((file) => import(new URL(file, FOLDER).href)));
  return modules.flatMap((module) => module.default);
}

export async function playStoryboard(page: Page, { route, play }: Storyboard, frame: Director['frame']) {
  await page.goto(`./?paused#/${route}`);
  const lab = await labOf(page);
  await page.locator('.view > *').first().waitFor();
  const press = async (name: string | RegExp) => {
    await page.getByRole('button', { name, exact: true }).click();
    // Calls take their turn, so this one ends when the button's action is drawn.
    await lab.pause();
  };
  await play({ page, lab, press, frame });
}
