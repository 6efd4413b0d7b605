import type { Director, Storyboard } from '../storyboard.ts';

/** Freezes the holder, and goes on until a second worker has the lock. */
async function freezeHolder({ lab, press }: Director) {
  await press('Freeze the holder');
  await lab.advance(3900);
}

export default [
  {
    name: 'locks',
    route: 'locks',
    async play(director) {
      const { lab, press, frame } = director;
      await lab.advance(11_700);
      await frame('before');
      await freezeHolder(director);
      await frame('during');
      await lab.advance(9000);
      await frame('after');
      await press('Remedy');
      await press(/^Fencing tokens/);
      await frame('fencing');
      await press('Remedy');
      await press(/^Watchdog/);
      await frame('watchdog');
      await press('Remedy');
      await press(/^Fair lock/);
      await frame('fair');
    },
  },
  {
    name: 'redlock',
    route: 'redlock',
    async play(director) {
      const { lab, frame } = director;
      await lab.advance(11_700);
      await frame('before');
      await freezeHolder(director);
      await frame('during');
      await lab.advance(9000);
      await frame('after');
    },
  },
  ...['locks', 'redlock'].map((route): Storyboard => ({
    name: `${route}-large`,
    route,
    async play(director) {
      const { page, lab, frame } = director;
      await page.locator('.size-slider input').press('End');
      await page.locator('.lock-name', { hasText: 'w8' }).waitFor();
      await lab.advance(11_000);
      await freezeHolder(director);
      await lab.advance(9000);
      await frame('after');
    },
  })),
] satisfies Storyboard[];
