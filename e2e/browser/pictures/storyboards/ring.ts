import type { Storyboard } from '../storyboard.ts';

export default [
  {
    name: 'ring',
    route: 'ring',
    async play({ page, press, frame }) {
      await frame('before');
      await press('Add a node');
      await frame('added');
      await page.getByRole('textbox').fill('{ada}:cart');
      await frame('typed');
      await page.getByRole('textbox').clear();
      await press('Kill m1');
      await frame('killed');
    },
  },
  {
    name: 'ring-large',
    route: 'ring',
    async play({ page, press, frame }) {
      await page.locator('.size-slider input').press('End');
      await press('More');
      await page.getByRole('slider', { name: 'Virtual nodes' }).press('End');
      await page.keyboard.press('Escape');
      await press('Add a node');
      await frame('added');
    },
  },
] satisfies Storyboard[];
