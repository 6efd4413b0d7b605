import { labOf } from '../../../dist/playwright.js';
import { CACHE_LAB_IDS } from '../../../src/lessons/caching.ts';
import { LAB_GROUPS } from '../../../src/ui/app/labs.ts';
import { expect, test, WITHOUT_DETAILS } from '../fixture.ts';
import { controlsOn, labelFaultsOn } from './inspection.ts';
import { SCREENS, switchTo } from './screens.ts';

test.use(WITHOUT_DETAILS);

const MOST_CONTROLS = 20;
const ROUTES = [
  ...LAB_GROUPS.flatMap(({ labs, further = [] }) => [...labs, ...further].map(({ id }) => id)),
  ...CACHE_LAB_IDS.map((id) => `cache/${id}`),
  'playground',
];

for (const route of ROUTES) {
  test(`#/${route} opens with few controls and whole labels, at three widths`, async ({ page }) => {
    await page.goto(`./?paused#/${route}`);
    await labOf(page);
    await page.locator('.view > *').first().waitFor();
    for (const name of ['laptop', 'tablet', 'phone'] as const) {
      await switchTo(page, SCREENS[name]);
      const controls = await controlsOn(page);
      expect.soft(controls.length, `on ${name}: ${controls.join(', ')}`).toBeLessThanOrEqual(MOST_CONTROLS);
      expect.soft(await labelFaultsOn(page, 14), `on ${name}`).toEqual([]);
    }
  });
}

test('the inspection finds labels that overlap, are cut off or are small, and counts a list box once', async ({
  page,
}) => {
  await page.setContent(`
    <div class="view" style="position: relative; width: 300px; height: 200px; font: 16px sans-serif">
      <span style="position: absolute; left: 0; top: 0">first</span>
      <span style="position: absolute; left: 10px; top: 4px">second</span>
      <p style="position: absolute; top: 40px; width: 30px; overflow: hidden; white-space: nowrap">far too long</p>
      <svg style="position: absolute; top: 100px" width="100" height="50" viewBox="0 0 200 100"><text y="40">shrunk</text></svg>
    </div>
    <button>one</button> <button hidden>hidden</button>
    <div role="listbox" aria-label="two" tabindex="0"><button role="option">a</button> <button role="option">b</button></div>`);
  expect(await labelFaultsOn(page, 14)).toEqual([
    '“first” overlaps “second”',
    '“far too long” is cut off',
    '“shrunk” is only 8.0 px',
  ]);
  expect(await controlsOn(page)).toEqual(['one', 'two']);
});
