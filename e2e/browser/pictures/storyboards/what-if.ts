import type { Storyboard } from '../storyboard.ts';

export default [
  {
    name: 'what-if',
    route: 'sentinel',
    async play({ page, lab, press, frame }) {
      await lab.advance(2000);
      await press('What if');
      await press(/^…sentinels wait 1.s/);
      await page.locator('.run-side[data-variant] .outcome-figure').first().waitFor();
      await frame('before');
      await press('Kill m1');
      await lab.advance(3500);
      await frame('during');
      await lab.advance(6500);
      await frame('after');
    },
  },
] satisfies Storyboard[];
