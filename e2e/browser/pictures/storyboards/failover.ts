import type { Storyboard } from '../storyboard.ts';

export default [
  {
    name: 'kill-and-recover',
    route: 'sentinel',
    async play({ lab, press, frame }) {
      await lab.advance(2000);
      await frame('before');
      await press('Kill m1');
      await lab.advance(3000);
      await frame('during');
      await lab.advance(7000);
      await frame('after');
    },
  },
] satisfies Storyboard[];
