import type { Director, Storyboard } from '../storyboard.ts';

/** Presses Next event until the caption says so. */
async function stepUntil({ page, lab }: Director, words: RegExp): Promise<void> {
  for (let count = 0; !words.test((await page.locator('.narration').textContent()) ?? ''); count++) {
    if (count === 30) throw new Error(`The caption never matched ${words}`);
    await page.keyboard.press('.');
    await lab.pause();
  }
}

async function growTo({ page, lab }: Director, ...keys: string[]): Promise<void> {
  for (const key of keys) {
    await page.locator('.size-slider input').press(key);
    await lab.pause();
  }
  await page.locator('.size-slider input').blur();
}

export default [
  {
    name: 'gossip',
    route: 'gossip',
    async play(director) {
      const { lab, press, frame } = director;
      await lab.advance(1000);
      await frame('before');
      await press('Tell one node of a newcomer');
      for (let count = 0; count < 2; count++) {
        await stepUntil(director, /has learned of n1/);
        await stepUntil(director, /rides along/);
      }
      await lab.advance(0.1);
      await frame('during');
      await lab.advance(6000);
      await frame('after');
    },
  },
  {
    name: 'gossip-failure',
    route: 'gossip',
    async play(director) {
      const { lab, press, frame } = director;
      await lab.advance(1000);
      await press('Kill a master');
      await lab.advance(4200);
      await frame('waiting');
      await stepUntil(director, /A heartbeat from/);
      await lab.advance(200);
      await stepUntil(director, /A heartbeat from/);
      await lab.advance(0.1);
      await frame('tallying');
      await lab.advance(3000);
      await frame('agreed');
    },
  },
  {
    name: 'gossip-crowd',
    route: 'gossip',
    async play(director) {
      const { lab, press, frame } = director;
      await growTo(director, 'ArrowRight', 'ArrowRight');
      await lab.advance(2000);
      await press('Tell one node of a newcomer');
      await lab.advance(2700);
      await frame('spreading');
      await lab.advance(5000);
      await frame('known');
      await press('Kill a master');
      await lab.advance(7300);
      await frame('tallying');
    },
  },
  {
    name: 'gossip-large',
    route: 'gossip',
    async play(director) {
      const { lab, press, frame } = director;
      await growTo(director, 'End');
      await lab.advance(2000);
      await press('Tell one node of a newcomer');
      await lab.advance(2200);
      await frame('spreading');
    },
  },
] satisfies Storyboard[];
