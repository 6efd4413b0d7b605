import type { Page } from '@playwright/test';
import { labOf } from '../../dist/playwright.js';
import { LAB_GROUPS } from '../../src/ui/app/labs.ts';
import { atLeast, type Case, type Figure, rounded } from '../case.ts';
import { frameRate, withPage } from './browser.ts';

const WATCHED_SECONDS = 8;

/** The display's own refreshes, for a picture that has no engine to deliver frames. */
function refreshRate(tab: Page, seconds: number): Promise<number> {
  return tab.evaluate(`(async () => {
    let count = 0;
    for (const endMs = performance.now() + ${seconds * 1000}; performance.now() < endMs; count++)
      await new Promise(requestAnimationFrame);
    return count / ${seconds};
  })()`);
}

async function rateThroughKeyMoment(tab: Page, what: string): Promise<Figure> {
  const hasEngine = await tab.locator('.timeline').isVisible();
  if (hasEngine) await tab.evaluate('redscope.advance(2000).then(() => redscope.play())');
  await tab.locator('.picture-actions .primary').first().click();
  if (!hasEngine) return atLeast(what, Math.round(await refreshRate(tab, 1.5)), 60, '');
  const { perSecond, cpuMsEach } = await frameRate(tab, WATCHED_SECONDS);
  const figure = atLeast(what, Math.round(perSecond), 60, '');
  return { ...figure, measured: `${figure.measured}, at ${rounded(cpuMsEach)} ms of the main thread each` };
}

/** Each picture on Auto, from the press of its main button, at its smallest and its largest size. LABS names some. */
export const pictures: Case = () =>
  withPage(async (tab, url) => {
    const figures: Figure[] = [];
    const startAgain = tab.getByRole('button', { name: 'Start again' });
    const ids = process.env.LABS?.split(',') ?? LAB_GROUPS.flatMap(({ labs }) => labs.map(({ id }) => id));
    for (const id of ids) {
      await tab.goto(`${url}?paused#/${id}`);
      for (const [size, key] of Object.entries({ smallest: 'Home', largest: 'End' })) {
        await labOf(tab);
        if (await startAgain.isVisible()) await startAgain.click();
        await labOf(tab);
        await tab.locator('.size-slider input').press(key);
        await labOf(tab);
        const stop = await tab.locator('.size-slider span').innerText();
        figures.push(await rateThroughKeyMoment(tab, `${id}, ${size} (${stop}), frames a second`));
      }
    }
    return figures;
  });
