import type { Storyboard } from '../storyboard.ts';

export default [
  {
    name: 'sync',
    route: 'sync',
    async play({ lab, press, frame }) {
      await lab.advance(8000);
      await frame('before');
      await press('Break the link for 2 s');
      await lab.advance(1900);
      await frame('short-break');
      await lab.advance(250);
      await frame('partial');
      await lab.advance(2000);
      await press('Break it for 10 s');
      await lab.advance(8000);
      await frame('long-break');
      await lab.advance(2039);
      await frame('refused');
      await lab.advance(1461);
      await frame('full');
      await lab.advance(3000);
      await frame('after');
    },
  },
  {
    name: 'sync-large',
    route: 'sync',
    async play({ page, lab, press, frame }) {
      await page.locator('.size-slider input').press('End');
      await lab.advance(6000);
      await press('Break the link for 2 s');
      await lab.advance(4000);
      await press('Break it for 10 s');
      await lab.advance(12_000);
      await frame('during');
    },
  },
] satisfies Storyboard[];
