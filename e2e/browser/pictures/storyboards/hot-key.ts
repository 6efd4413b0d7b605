import type { Storyboard } from '../storyboard.ts';

export default [
  {
    name: 'hot-key',
    route: 'hot-key',
    async play({ lab, press, frame }) {
      await lab.advance(4000);
      await frame('before');
      await press('Heat a key');
      await lab.advance(4000);
      await frame('during');
      await press('Add a shard');
      await lab.advance(20_000);
      await frame('after');
      await press('Remedy');
      await press('Read from replicas');
      await lab.advance(6000);
      await frame('replicas');
      await press('Remedy');
      await press('Local cache');
      await lab.advance(8000);
      await frame('local-cache');
    },
  },
  {
    name: 'hot-key-large',
    route: 'hot-key',
    async play({ page, lab, press, frame }) {
      await page.locator('.size-slider input').press('End');
      await page.getByText('Servers slowed 40 times').waitFor();
      await press('Heat a key');
      await lab.advance(5000);
      await frame('during');
    },
  },
] satisfies Storyboard[];
