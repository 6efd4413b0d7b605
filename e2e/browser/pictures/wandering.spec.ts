import fc from 'fast-check';
import { labOf } from '../../../dist/playwright.js';
import { LAB_GROUPS } from '../../../src/ui/app/labs.ts';
import { button, expect, test, WITHOUT_DETAILS } from '../fixture.ts';
import { Tab } from '../person/tab.ts';

test.use(WITHOUT_DETAILS);

const MOVE_COUNT = Number(process.env.REDSCOPE_MOVES ?? 12);
const SEED = Number(process.env.REDSCOPE_SEED ?? 1);

for (const [index, { id }] of LAB_GROUPS.flatMap(({ labs }) => labs).entries()) {
  test(`#/${id} stands up to its buttons in any order, and is the same after a reload`, async ({ page }) => {
    test.slow();
    const dice = fc.sample(fc.noBias(fc.nat(9999)), { seed: SEED * 100 + index, numRuns: MOVE_COUNT * 4 });
    const pick = <T>(choices: T[]): T => choices[dice.pop() % choices.length];
    await page.goto(`./?paused#/${id}`);
    let lab = await labOf(page);
    const actions = page.locator('.view-panel > header');
    await actions.getByRole('button').first().waitFor();
    const hasTime = await page.locator('.timeline').isVisible();
    const work = async (controls) => {
      const control = pick(await controls.filter({ visible: true }).all());
      const optionCount = (await control?.locator('option:enabled').count()) ?? 0;
      if (optionCount === 0) return control?.click();
      await control.selectOption(
        await control
          .locator('option:enabled')
          .nth(dice.pop() % optionCount)
          .getAttribute('value'),
      );
    };
    const act = async () => {
      await work(actions.locator('button:enabled, select'));
      if (await page.locator(':popover-open').isVisible())
        await work(page.locator(':popover-open').locator('button:enabled, select'));
      if (await page.locator('dialog[open], :popover-open').first().isVisible())
        await page.keyboard.press('Escape');
    };
    const wait = () => lab.advance(pick([0.3, 40, 300, 2000, 7000]));
    const rewind = async () => lab.seek((await lab.now()) * pick([0, 0.5, 0.9]));
    const resize = () =>
      page
        .locator('.size-slider input')
        .first()
        .press(pick(['ArrowRight', 'ArrowLeft']));
    const moves = hasTime ? [act, act, act, wait, wait, wait, rewind, resize] : [act, act, act, resize];
    for (let count = 0; count < MOVE_COUNT; count++) {
      const move = pick(moves);
      if (move === resize && !(await page.locator('.size-slider').isVisible())) continue;
      await move();
      await lab.pause();
      await new Tab(page).expectNothingRaw();
    }

    const shown = await page.locator('.view').first().innerText();
    await page.reload();
    lab = await labOf(page);
    await expect(button(page, 'Labs')).toBeVisible();
    await expect.poll(() => page.locator('.view').first().innerText()).toBe(shown);
  });
}
