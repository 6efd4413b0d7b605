import { expect, expectAccessible, test, WITHOUT_DETAILS } from '../fixture.ts';
import { expectStoredImages, skipIfNotCompared } from '../stored-images.ts';
import { labelFaultsOn, leastPixelsOn } from './inspection.ts';
import { SCREENS, switchTo } from './screens.ts';
import { allStoryboards, playStoryboard } from './storyboard.ts';

test.use(WITHOUT_DETAILS);
test.afterEach(skipIfNotCompared);

for (const storyboard of await allStoryboards()) {
  test(`every frame of ${storyboard.name} is legible, accessible and as it was`, async ({ page }) => {
    test.slow();
    let count = 0;
    await playStoryboard(page, storyboard, async (frame) => {
      for (const [name, screen] of Object.entries(SCREENS)) {
        await switchTo(page, screen);
        expect.soft(await labelFaultsOn(page, leastPixelsOn(screen)), `${frame}, on ${name}`).toEqual([]);
      }
      await switchTo(page, SCREENS.laptop);
      // The frames take turns at the two themes.
      await expectStoredImages(page, `${storyboard.name}-${frame}`, [count++ % 2 === 0 ? 'light' : 'dark']);
      await expectAccessible(page);
    });
  });
}
